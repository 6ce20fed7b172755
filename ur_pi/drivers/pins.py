"""The Pi's pins as the wirings use them: inputs that are read together, and lanes that take turns."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING

from ur_pi.drivers.header import FIXED_PULL_UPS
from ur_pi.drivers.values import NOTHING

if TYPE_CHECKING:
    from gpiozero import Factory, Pin

ClosedLevel = Callable[[str], bool]


class Claims:
    """Claims pins from any gpiozero factory, to be released when `opened` closes."""

    def __init__(self, factory: "Factory | None", opened: ExitStack) -> None:
        self._factory = factory
        self._opened = opened

    def input(self, number: int, closed_level: bool) -> "Pin":
        """Pulled toward the level of an open switch. A bare pin is quicker to scan than a device."""
        from gpiozero import InputDevice

        return self._opened.enter_context(InputDevice(number, pull_up=not closed_level, pin_factory=self._factory)).pin

    def output(self, number: int, level: bool) -> "Pin":
        from gpiozero import OutputDevice

        return self._opened.enter_context(OutputDevice(number, initial_value=level, pin_factory=self._factory)).pin

    def inputs(self, numbers: Sequence[int], closed_level: bool) -> Callable[[], int]:
        """Gives a function that reads them all: a bit for each, set if it is high."""
        pins = [(self.input(number, closed_level), 1 << bit) for bit, number in enumerate(numbers)]
        return lambda: sum([bit for pin, bit in pins if pin.state])

    def lanes(self, numbers: Sequence[int], active: bool) -> Callable[[int], None]:
        """Gives a function that drives one lane, by its index, to the `active` level.

        The others float, on a pull resistor. So a missing diode, or a bare wire that sags onto the next, cannot short
        two outputs.
        """
        floats, pull = [may_float(number, active) for number in numbers], "down" if active else "up"
        pins = [
            self.input(number, active) if floats[at] else self.output(number, not active)
            for at, number in enumerate(numbers)
        ]
        driven = 0

        def drive(lane: int) -> None:
            nonlocal driven
            if floats[driven]:
                pins[driven].input_with_pull(pull)
            else:
                pins[driven].state = not active
            driven = lane
            pins[lane].output_with_state(active)

        return drive


def may_float(lane: int, active: bool) -> bool:
    """A fixed pull-up would make an idle lane look active."""
    return not (active and lane in FIXED_PULL_UPS)


class Decoder(dict[int, tuple[str, ...]]):
    """From a bit for each input to the names of the closed switches. It keeps the last answer, which is nearly always
    the next one too."""

    def __init__(self, names: Sequence[str], closed_level: ClosedLevel) -> None:
        self._switches = [(name, bit, closed_level(name)) for bit, name in enumerate(names) if name != NOTHING]

    def __missing__(self, levels: int) -> tuple[str, ...]:
        self.clear()
        self[levels] = tuple([name for name, bit, level in self._switches if levels >> bit & 1 == level])
        return self[levels]


class PinSwitches:
    """Switches that each have a pin of their own."""

    def __init__(self, pins: Mapping[str, int], claims: Claims, closed_level: ClosedLevel) -> None:
        self.banks = [
            (claims.inputs([pins[name] for name in names], level), Decoder(names, closed_level))
            for level in (False, True)
            if (names := [name for name in pins if closed_level(name) == level])
        ]

    def closed(self) -> list[str]:
        return [name for read, names in self.banks for name in names[read()]]
