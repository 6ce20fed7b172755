"""Every device of one board, opened together and closed together."""

import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import NamedTuple

from gpiozero import Factory, OutputDevice

from ur_pi.config import Config
from ur_pi.devices.buzzer import Buzzer
from ur_pi.devices.pixels import Pixels, SpiBus
from ur_pi.devices.switches import Switches


class Ports(NamedTuple):
    """All that differs between a Pi and the twin."""

    pins: Factory
    spi: SpiBus


class Hardware:
    def __init__(self, config: Config, ports: Ports, sleep: Callable[[float], None] = time.sleep) -> None:
        with ExitStack() as opened:
            self.switches = Switches(config, ports.pins, sleep, opened)
            self.pixels = Pixels(config, ports.spi)
            self.buzzer: Buzzer | None = None
            if config.buzzer.enabled:
                output = opened.enter_context(OutputDevice(config.buzzer.pin, pin_factory=ports.pins))
                opened.callback(output.off)
                self.buzzer = Buzzer(output)
            self._opened = opened.pop_all()

    def close(self) -> None:
        # Pixels keep their last colour for as long as they have power. A broken bus must not keep the pins claimed.
        with suppress(Exception):
            self.pixels.show({})
        self._opened.close()
