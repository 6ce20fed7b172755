"""What each wiring puts on the far side of gpiozero's mock pins."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from gpiozero.pins.mock import MockFactory, MockPin

from ur_pi.config import COINS, NOTHING, Config

if TYPE_CHECKING:
    from ur_pi.twin.circuit import Circuit

Source = Callable[[], bool | None]
"""The level that the board puts on a wire, or None where it leaves that to the pull resistor."""


class _Pin(MockPin):  # type: ignore[misc]
    """Keeps no history: a plain mock pin's grows by 200 MB an hour under a scan."""

    _state: bool

    def __init__(self, factory: MockFactory, info: Any) -> None:
        self.circuit: Circuit | None = None
        self.source: Source = lambda: None
        self.on_change: Callable[[bool], None] | None = None
        super().__init__(factory, info)

    @property
    def level(self) -> bool:
        level = self.source()
        return self._state if level is None else level

    def _get_state(self) -> bool:
        if self.circuit and self.circuit.unplugged:
            raise OSError("the board is unplugged")
        level = self.source()
        return self._state if level is None else level

    def _change_state(self, value: bool) -> bool:
        changed, self._state = self._state != value, value
        if changed and self.on_change:
            self.on_change(value)
        return changed


def wire_up(config: Config, circuit: "Circuit") -> MockFactory:
    factory = MockFactory(pin_class=_Pin)
    sources = {pin: _switch(config, circuit, name) for name, pin in config.own_pins(config.dice_kinds).items()}
    match config.switches.wiring:
        case "matrix":
            lanes = [factory.pin(pin) for pin in config.matrix.lanes]
            for at, pin in enumerate(config.matrix.positions):
                sources[pin] = _position(circuit, at, lanes, config.active_level)
        case "direct":
            for pin, name in zip(config.direct.pins, config.inputs, strict=True):
                if name != NOTHING:
                    sources[pin] = _switch(config, circuit, name)
        case "shift":
            chain = _Chain(config, circuit)
            factory.pin(config.shift.load).on_change = chain.load
            factory.pin(config.shift.clock).on_change = chain.clock
            sources[config.shift.data] = chain.output
    for number, source in sources.items():
        pin = factory.pin(number)
        pin.circuit, pin.source = circuit, source
    return factory


def _switch(config: Config, circuit: "Circuit", name: str) -> Source:
    closed = config.closed_level(name)
    # A coin sensor is a module that drives its output both ways.
    otherwise = not closed if name in COINS else None
    return lambda: closed if name in circuit.contacts else otherwise


def _position(circuit: "Circuit", at: int, lanes: list[_Pin], active: bool) -> Source:
    def level() -> bool | None:
        for index in circuit.feeders[at]:
            if lanes[index]._function == "output" and lanes[index]._state == active:
                return active
        return None

    return level


class _Chain:
    """74HC165 chips, with a resistor on every input and the far serial input tied to the open level."""

    def __init__(self, config: Config, circuit: "Circuit") -> None:
        self._circuit = circuit
        self._switches = [(name, config.closed_level(name)) for name in config.inputs]
        self._open = not config.active_level
        self._latched: list[bool] = []
        self._loading, self._at = True, 0

    def load(self, level: bool) -> None:
        self._loading = not level
        if self._loading:
            contacts = self._circuit.contacts
            self._latched, self._at = [(name in contacts) == closed for name, closed in self._switches], 0

    def clock(self, level: bool) -> None:
        if level and not self._loading:
            self._at += 1

    def output(self) -> bool:
        return self._latched[self._at] if self._at < len(self._latched) else self._open
