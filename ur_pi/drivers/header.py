"""The pins of the Pi's 40-pin header."""

from typing import NamedTuple

SPI_MOSI = 10
SPI_PINS = range(7, 12)
FIXED_PULL_UPS = (2, 3)
HEADER = (27, 28, 3, 5, 7, 29, 31, 26, 24, 21, 19, 23, 32, 33, 8, 10, 36, 11, 12, 35, 38, 40, 15, 16, 18, 22, 37, 13)
"""The header position of each GPIO."""


class PinUse(NamedTuple):
    gpio: int
    key: str
    signal: str
    pulled_down: bool = False
    dice: str = ""
    """The kind of dice that the pin is claimed for, or "" if it always is."""
    switch: str = ""
    """The one switch that a wiring reads on this pin. `pulled_down` then follows that switch's closed level."""

    @property
    def header(self) -> int:
        return HEADER[self.gpio]


def pi_pin(gpio: int) -> str:
    return f"GPIO {gpio}, header pin {HEADER[gpio]}"
