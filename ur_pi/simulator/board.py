"""The real drivers, plugged into the virtual circuit and strip."""

import os
import time
from collections.abc import Callable

from ur_pi.config import Config
from ur_pi.devices import Hardware, Ports
from ur_pi.devices.link import UNPLUGGED, Link
from ur_pi.twin import Arduino, Circuit, Strip


class TwinBoard:
    """`built` is how the board is really wired, where that is not what `config` says."""

    def __init__(
        self, config: Config, sleep: Callable[[float], None] = time.sleep, built: Config | None = None
    ) -> None:
        # Keeps Blinka from probing for real hardware, whatever this computer is. It must precede any Adafruit import.
        os.environ["BLINKA_OS_AGNOSTIC"] = "1"
        built = built or config
        self.circuit = Circuit(built)
        self.strip = Strip(built)
        self.arduino = Arduino(built, self.circuit, self.strip) if built.uses_serial else None
        self._sleep = sleep
        self._now = 0
        self.open(config)

    def open(self, config: Config) -> Hardware:
        """Start the drivers. After `close`, this may start them again with another config."""
        self._link = Link(config) if self.arduino else None
        data_pin = self.strip.data_pin() if config.led_driver == "neopixel" else None
        self.hardware = Hardware(config, Ports(self.circuit.factory, self.strip, self._link, data_pin), self._sleep)
        if self.arduino:
            # As opening the port does.
            self.arduino.reset()
        self._carry_lines()
        return self.hardware

    def advance(self, now: int) -> None:
        """Call before each scan."""
        self._now = now
        self.circuit.advance()
        self._carry_lines()

    def close(self) -> None:
        self.hardware.close()
        self._carry_lines()

    def _carry_lines(self) -> None:
        """The USB cable, with no port and no thread, so that it runs on any system and on a fake clock."""
        if not (self.arduino and self._link):
            return
        if self.circuit.unplugged:
            self.arduino.reset()
            self._link.lose(UNPLUGGED)
            return
        sent = b""
        while sent := self._link.exchange(self.arduino.exchange(sent, self._now), self._now):
            pass
