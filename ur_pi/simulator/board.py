"""The real drivers, plugged into the virtual circuit and strip."""

import os
import time
from collections.abc import Callable

from ur_pi.config import Config
from ur_pi.devices import Hardware, Ports
from ur_pi.twin import Circuit, Strip


class TwinBoard:
    def __init__(self, config: Config, sleep: Callable[[float], None] = time.sleep) -> None:
        # Keeps Blinka from probing for real hardware, whatever this computer is. It must precede any Adafruit import.
        os.environ["BLINKA_OS_AGNOSTIC"] = "1"
        self.circuit = Circuit(config)
        self.strip = Strip(config)
        self.hardware = Hardware(config, Ports(self.circuit.factory, self.strip), sleep)

    def advance(self, now: int) -> None:
        """Call before each scan."""

    def close(self) -> None:
        self.hardware.close()
