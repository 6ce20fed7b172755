"""The four ways to wire the squares.

gpiozero's devices claim and release the pins. A scan goes straight to the pins, which costs less.
"""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Protocol

from gpiozero import Factory, InputDevice, OutputDevice, Pin

from ur_pi.config import NOTHING, Config
from ur_pi.config.pins import FIXED_PULL_UPS
from ur_pi.devices.link import Link


class Wiring(Protocol):
    def closed(self) -> list[str]: ...


class Claims:
    """Claims pins, to be released when `opened` closes."""

    def __init__(self, factory: Factory | None, opened: ExitStack) -> None:
        self._factory = factory
        self._opened = opened

    def input(self, number: int, closed_level: bool) -> Pin:
        """Pulled toward the level of an open switch."""
        return self._opened.enter_context(InputDevice(number, pull_up=not closed_level, pin_factory=self._factory)).pin

    def output(self, number: int, level: bool) -> Pin:
        return self._opened.enter_context(OutputDevice(number, initial_value=level, pin_factory=self._factory)).pin


class Matrix:
    """Each square is lane -> reed -> diode -> position. One lane at a time is driven to the active level, and the
    positions are pulled to the other."""

    def __init__(self, config: Config, claims: Claims, sleep: Callable[[float], None]) -> None:
        matrix, active = config.matrix, config.active_level
        self._sleep = sleep
        self._settle = matrix.settle_us / 1e6
        self._active = active
        positions = [claims.input(number, active) for number in matrix.positions]
        self._lanes = [
            (
                claims.output(number, not active),
                [
                    (name, position, config.closed_level(name))
                    for name, position in zip(row, positions, strict=True)
                    if name != NOTHING
                ],
            )
            for number, row in zip(matrix.lanes, matrix.grid, strict=True)
        ]
        # A fixed pull-up would make an idle lane look active.
        self._may_float = [
            lane
            for number, (lane, _) in zip(matrix.lanes, self._lanes, strict=True)
            if not (active and number in FIXED_PULL_UPS)
        ]
        self._floating: list[Pin] = []
        self._driven: Pin | None = None

    def float_idle_lanes(self) -> None:
        """For an untried board. A missing diode then makes a ghost, where it would have shorted two driven lanes."""
        self._floating, self._driven = self._may_float, None
        for lane, _ in self._lanes:
            self._rest(lane)

    def closed(self) -> list[str]:
        closed: list[str] = []
        for lane, crossings in self._lanes:
            if lane is not self._driven:
                self._drive(lane)
                self._sleep(self._settle)
            closed += [name for name, position, level in crossings if position.state == level]
        # The first lane settles between scans, which saves one waking of the processor in four.
        self._drive(self._lanes[0][0])
        return closed

    def _drive(self, lane: Pin) -> None:
        if self._driven is not None:
            self._rest(self._driven)
            self._driven = None
        if lane in self._floating:
            lane.function = "output"
        lane.state = self._active
        self._driven = lane

    def _rest(self, lane: Pin) -> None:
        if lane in self._floating:
            lane.input_with_pull("down" if self._active else "up")
        else:
            lane.state = not self._active


class Direct:
    """Each switch joins a pin of its own to ground, or to 3.3 V."""

    def __init__(self, config: Config, claims: Claims) -> None:
        self._switches = [
            (name, claims.input(number, config.closed_level(name)), config.closed_level(name))
            for number, name in zip(config.direct.pins, config.inputs, strict=True)
            if name != NOTHING
        ]

    def closed(self) -> list[str]:
        return [name for name, pin, level in self._switches if pin.state == level]


class ShiftChain:
    """74HC165 chips at 3.3 V, each one's output feeding the serial input of the next toward the Pi.

    A low pulse on `load` latches every input, and each rising edge of `clock` brings the next one to `data`. The
    chips need pulses of about 0.1 us, and Python cannot make one that short.
    """

    def __init__(self, config: Config, claims: Claims) -> None:
        self._load = claims.output(config.shift.load, True)
        self._clock = claims.output(config.shift.clock, False)
        self._data = claims.input(config.shift.data, config.active_level)
        self._switches = [(name, config.closed_level(name)) for name in config.inputs]

    def closed(self) -> list[str]:
        clock, data, closed = self._clock, self._data, []
        clock.state = False
        self._load.state = False
        self._load.state = True
        for name, level in self._switches:
            if name != NOTHING and data.state == level:
                closed.append(name)
            clock.state = True
            clock.state = False
        return closed


class SerialInputs:
    """A microcontroller samples the switches, and this reads its latest report."""

    def __init__(self, config: Config, link: Link) -> None:
        self._link = link
        self._switches = [
            (name, bit, config.closed_level(name)) for bit, name in enumerate(config.inputs) if name != NOTHING
        ]

    def closed(self) -> list[str]:
        levels = self._link.levels()
        return [name for name, bit, level in self._switches if levels >> bit & 1 == level]
