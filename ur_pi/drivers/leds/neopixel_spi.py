"""WS2812 pixels with their data on SPI MOSI (GPIO 10), through a level shifter."""

from collections.abc import Mapping
from typing import Any

from ur_pi.drivers.blinka import BLINKA_LIBRARIES
from ur_pi.drivers.header import SPI_MOSI, PinUse, pi_pin
from ur_pi.drivers.host import Pi
from ur_pi.drivers.leds.base import LedKeys, PixelBuffer
from ur_pi.drivers.leds.spi import SpiLeds
from ur_pi.drivers.ports import Ports, SpiBus
from ur_pi.errors import UserError

SPI_TRANSFER_BYTES = 450
"""The pixel bytes that fit one 4096-byte SPI transfer, with its two resets. A second transfer would tear the frame."""
# Newer WS2812B pixels need 280 us of silence to latch a frame; the library's default is 80.
_RESET_SECONDS = 300e-6


class NeopixelSpiLeds(SpiLeds):
    name = "neopixel_spi"
    summary = "on GPIO 10"
    spellings = ("neopixel-spi",)
    twin = "ur_pi.twin.leds.neopixel_spi"
    timed_by_spi = True

    def used_pins(self) -> list[PinUse]:
        return [PinUse(SPI_MOSI, "leds.driver", "LED data")]

    def data_place(self) -> str:
        return pi_pin(SPI_MOSI)

    def check(self) -> None:
        if (pixels := len(self.leds.order)) > (most := most_pixels(self.leds)):
            raise UserError(f"leds.order has {pixels} pixels, but one SPI transfer holds {most}.", cure="Use fewer.")

    def libraries(self, pi: Pi) -> Mapping[str, str]:
        return {**BLINKA_LIBRARIES, "adafruit-circuitpython-neopixel-spi": "pi"}

    def open(self, ports: Ports) -> PixelBuffer:
        assert ports.spi
        return spi_strip(self.leds, ports.spi)


def most_pixels(leds: LedKeys) -> int:
    return SPI_TRANSFER_BYTES // len(leds.colour_order)


def spi_strip(leds: LedKeys, bus: SpiBus) -> PixelBuffer:
    from neopixel_spi import NeoPixel_SPI

    class QuickStrip(NeoPixel_SPI):  # type: ignore[misc]
        """The library encodes a frame bit by bit. Asking it once for each byte value is far cheaper."""

        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **options)
            pulses = []
            for value in range(256):
                self._transmogrify([value])
                pulses.append(self._spibuf[:8])
            # For each of a value's eight bits: where its SPI bytes go in a frame, and which byte each value gives.
            self._bits = [(slice(at, None, 8), bytes(pulse[at] for pulse in pulses)) for at in range(8)]
            # Once, because Blinka works out anew which computer this is each time that the bus is set up.
            with self._spi:
                pass

        def _transmit(self, buffer: bytearray) -> None:
            for places, table in self._bits:
                self._spibuf[places] = buffer.translate(table)
            bus.write(self._reset + self._spibuf + self._reset)

    return QuickStrip(
        bus,
        len(leds.order),
        auto_write=False,
        pixel_order=leds.colour_order.upper(),
        reset_time=_RESET_SECONDS,
        bit0=leds.bit0,
        bit1=leds.bit1,
    )
