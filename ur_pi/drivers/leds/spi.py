"""What the LED drivers on the SPI bus share."""

from collections.abc import Iterator
from contextlib import ExitStack

from ur_pi.drivers.base import Problem
from ur_pi.drivers.blinka import SPI_DEVICE, blinka_problems, open_spi
from ur_pi.drivers.host import Pi
from ur_pi.drivers.leds.base import LedDriver
from ur_pi.drivers.ports import Ports


class SpiLeds(LedDriver):
    def buses(self) -> tuple[str, ...]:
        return ("SPI",)

    def device_files(self, pi: Pi) -> tuple[str, ...]:
        return (SPI_DEVICE,)

    def problems(self, pi: Pi) -> Iterator[Problem]:
        return blinka_problems()

    def connect(self, pi: Pi, ports: Ports, opened: ExitStack) -> Ports:
        return ports._replace(spi=open_spi(pi))
