"""The diode matrix, the buttons, the coin sensors and the buzzer, as levels on mock pins."""

from typing import Any

from gpiozero.pins.mock import MockFactory, MockPin

from ur_pi.config import Config


class _Pin(MockPin):  # type: ignore[misc]
    """Keeps no history: a plain mock pin's grows by 200 MB an hour under a scan."""

    _state: bool

    def _change_state(self, value: bool) -> bool:
        changed, self._state = self._state != value, value
        return changed


class _PositionPin(_Pin):
    """A diode lets a high lane pull this up through a closed switch, and never lets a low lane pull it down."""

    def __init__(self, factory: MockFactory, info: Any, circuit: "Circuit", crossings: dict[str, _Pin]) -> None:
        super().__init__(factory, info)
        self._circuit = circuit
        self._crossings = tuple(crossings.items())

    def _get_state(self) -> bool:
        for switch, lane in self._crossings:
            if lane._state and switch in self._circuit.closed:
                return True
        return self._state


class _SwitchPin(_Pin):
    """At `level` while its switch is closed, and otherwise wherever its pull resistor takes it."""

    def __init__(self, factory: MockFactory, info: Any, circuit: "Circuit", switch: str, level: bool) -> None:
        super().__init__(factory, info)
        self._circuit = circuit
        self._switch = switch
        self._level = level

    def _get_state(self) -> bool:
        return self._level if self._switch in self._circuit.closed else self._state


class Circuit:
    def __init__(self, config: Config) -> None:
        self.closed: frozenset[str] = frozenset()
        """The reeds with a magnet over them, the buttons that are down and the coins that show their mark."""
        self.factory = MockFactory(pin_class=_Pin)
        matrix = config.matrix
        lanes = [self.factory.pin(pin) for pin in matrix.lanes]
        for column, pin in enumerate(matrix.positions):
            crossings = {row[column]: lane for row, lane in zip(matrix.grid, lanes, strict=True)}
            self.factory.pin(pin, pin_class=_PositionPin, circuit=self, crossings=crossings)
        for name, (pin, level) in config.single_switches.items():
            self.factory.pin(pin, pin_class=_SwitchPin, circuit=self, switch=name, level=level)
        self._buzzer = self.factory.pin(config.buzzer.pin) if config.buzzer.enabled else None

    @property
    def buzzing(self) -> bool:
        return self._buzzer is not None and bool(self._buzzer.state)

    def set(self, switch: str, closed: bool) -> None:
        self.closed = self.closed | {switch} if closed else self.closed - {switch}
