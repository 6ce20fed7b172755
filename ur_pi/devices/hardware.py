"""Every device of one board, opened together and closed together."""

import time
from collections.abc import Callable, Collection
from contextlib import ExitStack, suppress
from typing import Any, NamedTuple

from gpiozero import Factory, OutputDevice

from ur_pi.config import Config
from ur_pi.config.wiring import check_dice
from ur_pi.devices.buzzer import Buzzer, SerialOutput
from ur_pi.devices.link import Link
from ur_pi.devices.pixels import Pixels
from ur_pi.devices.strips import PixelBuffer, SpiBus, plain_strip, serial_strip, spi_strip
from ur_pi.devices.switches import Switches
from ur_pi.devices.wirings import Claims, Direct, Matrix, SerialInputs, ShiftChain, Wiring


class Ports(NamedTuple):
    """All that differs between a real board and the twin. Only those that the config uses need be given."""

    pins: Factory | None = None
    spi: SpiBus | None = None
    link: Link | None = None
    data_pin: Any = None
    """Blinka's, for plain `neopixel`."""


class Hardware:
    def __init__(self, config: Config, ports: Ports, sleep: Callable[[float], None] = time.sleep) -> None:
        self._config = config
        with ExitStack() as opened:
            self.switches = Switches(config, _wiring(config, ports, Claims(ports.pins, opened), sleep), ports.pins)
            opened.callback(self.switches.close)
            self.pixels = Pixels(config, _strip(config, ports))
            self.buzzer: Buzzer | None = None
            if config.buzzer.enabled:
                if ports.link and config.switches.wiring == "serial":
                    output = SerialOutput(ports.link)
                else:
                    output = opened.enter_context(OutputDevice(config.buzzer.pin, pin_factory=ports.pins))
                opened.callback(output.off)
                self.buzzer = Buzzer(output)
            self._opened = opened.pop_all()

    def use_dice(self, kinds: Collection[str]) -> None:
        """From now on read the coins or keys of these kinds of dice, and release the pins of the others."""
        check_dice(self._config, kinds)
        self.switches.use_dice(kinds)

    def close(self) -> None:
        # Pixels keep their last colour for as long as they have power. A broken bus must not keep the pins claimed.
        with suppress(Exception):
            self.pixels.show({})
        self._opened.close()


def _wiring(config: Config, ports: Ports, claims: Claims, sleep: Callable[[float], None]) -> Wiring:
    match config.switches.wiring:
        case "matrix":
            return Matrix(config, claims, sleep)
        case "direct":
            return Direct(config, claims)
        case "shift":
            return ShiftChain(config, claims)
    assert ports.link
    return SerialInputs(config, ports.link)


def _strip(config: Config, ports: Ports) -> PixelBuffer:
    if config.led_driver == "neopixel":
        return plain_strip(config, ports.data_pin)
    if config.led_driver == "serial":
        assert ports.link
        return serial_strip(config, ports.link)
    assert ports.spi
    return spi_strip(config, ports.spi)
