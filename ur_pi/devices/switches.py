"""The reeds, buttons, keys and coin sensors.

They are polled as plain inputs and debounced by the referee. gpiozero's own debouncing differs from one pin factory
to the next, and its event classes depend on a callback thread that one exception ends for good.
"""

from collections.abc import Callable
from contextlib import ExitStack

from gpiozero import Factory, InputDevice, OutputDevice

from ur_pi.config import NOTHING, Config


class Switches:
    """Each square is lane -> reed -> diode -> position. One lane at a time is driven high, and the positions are
    pulled down. Buttons join their pin to ground."""

    def __init__(self, config: Config, factory: Factory, sleep: Callable[[float], None], opened: ExitStack) -> None:
        matrix = config.matrix
        self._sleep = sleep
        self._settle = matrix.settle_us / 1e6
        positions = [opened.enter_context(InputDevice(pin, pin_factory=factory)) for pin in matrix.positions]
        self._lanes = [
            (
                opened.enter_context(OutputDevice(pin, pin_factory=factory)),
                [(name, position) for name, position in zip(row, positions, strict=True) if name != NOTHING],
            )
            for pin, row in zip(matrix.lanes, matrix.grid, strict=True)
        ]
        self._singles = [
            (name, opened.enter_context(InputDevice(pin, pull_up=not closed_level, pin_factory=factory)))
            for name, (pin, closed_level) in config.single_switches.items()
        ]

    def scan(self) -> frozenset[str]:
        """The names of the switches that are closed at this moment, bounce and all."""
        closed: list[str] = []
        for lane, crossings in self._lanes:
            lane.on()
            try:
                self._sleep(self._settle)
                closed += [name for name, position in crossings if position.value]
            finally:
                lane.off()
        closed += [name for name, switch in self._singles if switch.value]
        return frozenset(closed)
