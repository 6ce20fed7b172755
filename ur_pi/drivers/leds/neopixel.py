"""WS2812 pixels on leds.pin, through a level shifter, driven by Adafruit's plain `neopixel`."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack

from ur_pi.drivers.base import Problem
from ur_pi.drivers.blinka import BLINKA_LIBRARIES, SPI_DEVICE, blinka_problems, require_spi
from ur_pi.drivers.boot import BOOT_CONFIG
from ur_pi.drivers.header import SPI_MOSI, PinUse, pi_pin
from ur_pi.drivers.host import Pi, service_installed
from ur_pi.drivers.leds.base import LedDriver, LedKeys, PixelBuffer
from ur_pi.drivers.ports import Ports
from ur_pi.errors import UserError

_PINS = (10, 12, 18, 21)
_AUDIO_PINS = (12, 18)
_PIO_DEVICE = "dev/pio0"
"""A Pi 5 drives every pin through this. Earlier models use SPI for GPIO 10, and need root for the others."""


class NeopixelLeds(LedDriver):
    name = "neopixel"
    twin = "ur_pi.twin.leds.neopixel"

    def __init__(self, leds: LedKeys, options: None = None) -> None:
        super().__init__(leds, options)
        self.timed_by_spi = leds.pin == SPI_MOSI

    def used_pins(self) -> list[PinUse]:
        return [PinUse(self.leds.pin, "leds.pin", "LED data")]

    def buses(self) -> tuple[str, ...]:
        return ("SPI",) if self.timed_by_spi else ()

    def data_place(self) -> str:
        return pi_pin(self.leds.pin)

    def check(self) -> None:
        if self.leds.pin not in _PINS:
            raise UserError(
                f"leds.pin is GPIO {self.leds.pin}, which neopixel cannot drive.", cure="Use 10, 12, 18 or 21."
            )

    def libraries(self, pi: Pi) -> Mapping[str, str]:
        backend = "Adafruit-Blinka-Raspberry-Pi5-Neopixel" if pi.family == "pi5" else "rpi_ws281x"
        return {**BLINKA_LIBRARIES, "adafruit-circuitpython-neopixel": "pi", backend: _extras(pi)}

    def device_files(self, pi: Pi) -> tuple[str, ...]:
        if pi.family == "pi5":
            return (_PIO_DEVICE,)
        return (SPI_DEVICE,) if self.timed_by_spi else ()

    def problems(self, pi: Pi) -> Iterator[Problem]:
        yield from blinka_problems()
        if pi.family == "pi5":
            if not (pi.root / _PIO_DEVICE).exists():
                cure = "Run `sudo apt update && sudo apt full-upgrade && sudo rpi-eeprom-update -a`, and reboot."
                yield Problem("permissions", "There is no /dev/pio0, which neopixel needs on a Pi 5.", cure)
        elif not self.timed_by_spi and (service_installed(pi.root) or os.geteuid() != 0):
            found = f"On GPIO {self.leds.pin} neopixel needs root, which the service never has."
            cure = 'Move the LEDs\' data wire to GPIO 10 (header pin 19), and set leds.driver = "neopixel_spi".'
            yield Problem("permissions", found, cure)

    def rivals(self, pi: Pi) -> Mapping[int, tuple[str, str]]:
        if self.leds.pin in _AUDIO_PINS and pi.family != "pi5" and pi.boot.get("audio") == "on":
            return {self.leds.pin: ("onboard audio", f"Change dtparam=audio=on to off in {BOOT_CONFIG} and reboot")}
        return {}

    def connect(self, pi: Pi, ports: Ports, opened: ExitStack) -> Ports:
        if SPI_DEVICE in self.device_files(pi):
            require_spi(pi)
        try:
            import board
            import neopixel  # noqa: F401

            return ports._replace(data_pin=getattr(board, f"D{self.leds.pin}"))
        except (ImportError, RuntimeError, OSError) as error:
            raise UserError(
                f"Adafruit's neopixel cannot be loaded ({error}).",
                cure=f"Run `sudo ur-pi-install --neopixel`, or in ur-pi's folder, `pip install '.[{_extras(pi)}]'`.",
            ) from None

    def open(self, ports: Ports) -> PixelBuffer:
        from neopixel import NeoPixel

        order = self.leds.colour_order.upper()
        strip: PixelBuffer = NeoPixel(
            ports.data_pin, len(self.leds.order), auto_write=False, pixel_order=order, bpp=len(order)
        )
        return strip

    def try_first_frame(self, pi: Pi, send: Callable[[], None]) -> None:
        try:
            send()
        except (RuntimeError, OSError) as error:
            pio = "/dev/pio0, from a recent kernel, and leave to write to it"
            need = pio if pi.family == "pi5" else "root except on GPIO 10"
            raise UserError(
                f"neopixel cannot drive the LEDs ({error}).",
                cure=f'It needs {need}. Without that, wire the LEDs to GPIO 10 and set leds.driver = "neopixel_spi".',
            ) from None


def _extras(pi: Pi) -> str:
    return "pi,neopixel-pi5" if pi.family == "pi5" else "pi,neopixel"
