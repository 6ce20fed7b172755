"""The reeds, buttons, keys and coin sensors.

They are polled as plain inputs and debounced by the referee. gpiozero's own debouncing differs from one pin factory
to the next, and its event classes depend on a callback thread that one exception ends for good.
"""

from collections.abc import Callable
from contextlib import ExitStack

from gpiozero import Factory, InputDevice, OutputDevice, Pin

from ur_pi.config import NOTHING, Config


class Switches:
    """Each square is lane -> reed -> diode -> position. One lane at a time is driven high, and the positions are
    pulled down. Buttons join their pin to ground."""

    def __init__(self, config: Config, factory: Factory, sleep: Callable[[float], None], opened: ExitStack) -> None:
        matrix = config.matrix
        self._sleep = sleep
        self._settle = matrix.settle_us / 1e6

        # The devices claim and release the pins. A scan goes straight to the pins, which costs less.
        def claim(kind: type, number: int, **options: bool) -> Pin:
            return opened.enter_context(kind(number, pin_factory=factory, **options)).pin

        positions = [claim(InputDevice, number) for number in matrix.positions]
        self._lanes = [
            (
                claim(OutputDevice, number),
                [(name, position) for name, position in zip(row, positions, strict=True) if name != NOTHING],
            )
            for number, row in zip(matrix.lanes, matrix.grid, strict=True)
        ]
        self._singles = [
            (name, claim(InputDevice, number, pull_up=not closed_level), closed_level)
            for name, (number, closed_level) in config.single_switches.items()
        ]
        self._high: Pin | None = None

    def scan(self) -> frozenset[str]:
        """The names of the switches that are closed at this moment, bounce and all."""
        closed = [name for name, pin, closed_level in self._singles if pin.state == closed_level]
        for lane, crossings in self._lanes:
            if lane is not self._high:
                self._drive(lane)
                self._sleep(self._settle)
            closed += [name for name, position in crossings if position.state]
        # The first lane settles between scans, which saves one waking of the processor in four.
        self._drive(self._lanes[0][0])
        return frozenset(closed)

    def _drive(self, lane: Pin) -> None:
        if self._high is not None:
            self._high.state = False
            self._high = None
        lane.state = True
        self._high = lane
