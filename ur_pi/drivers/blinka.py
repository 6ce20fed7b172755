"""Adafruit's Blinka, which gives their libraries the Pi's buses.

Importing it detects the platform, so drivers import it only after whoever opens the ports has set its environment.
"""

import os
from collections.abc import Callable, Iterator
from functools import cache

from ur_pi.drivers.base import Problem
from ur_pi.drivers.host import Pi
from ur_pi.drivers.ports import SpiBus
from ur_pi.errors import UserError

BLINKA_LIBRARIES = {"Adafruit-Blinka": "pi", "gpiod": "pi"}
SPI_DEVICE = "dev/spidev0.0"


def blinka_problems() -> Iterator[Problem]:
    if "BLINKA_OS_AGNOSTIC" in os.environ:
        found = "BLINKA_OS_AGNOSTIC is set, so Adafruit's libraries only pretend to drive the LEDs."
        yield Problem("libraries", found, "Run `unset BLINKA_OS_AGNOSTIC`, and set it nowhere else.")


def require_spi(pi: Pi) -> None:
    if not (pi.root / SPI_DEVICE).exists():
        raise UserError(
            "SPI is off, and the LEDs need it.", cure="Add dtparam=spi=on to /boot/firmware/config.txt and reboot."
        )


def open_spi(pi: Pi) -> SpiBus:
    require_spi(pi)
    try:
        import board

        return _only_bus(board.SPI)
    except PermissionError:
        raise UserError(
            "Cannot open /dev/spidev0.0.", cure="Run `sudo usermod -aG spi $USER`, then log in again."
        ) from None
    except (ImportError, RuntimeError, OSError) as error:
        raise UserError(
            f"Adafruit's Blinka cannot open the SPI bus ({error}).",
            cure="In ur-pi's folder, run `pip install '.[pi]'`.",
        ) from None


@cache
def _only_bus(open_bus: Callable[[], SpiBus]) -> SpiBus:
    """Each call of `board.SPI` opens a descriptor that Blinka never closes, and the service may retry for days."""
    return open_bus()
