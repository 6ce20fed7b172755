"""The diode matrix, the buttons, the coin sensors and the buzzer, as levels on mock pins."""

from collections.abc import Callable
from functools import partial
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPin

from ur_pi.config import Config


class _Pin(MockPin):  # type: ignore[misc]
    """Keeps no history: a plain mock pin's grows by 200 MB an hour under a scan."""

    _state: bool

    def _change_state(self, value: bool) -> bool:
        changed, self._state = self._state != value, value
        return changed


class _WiredPin(_Pin):
    """An input that reads whatever drives it, or else its own pull resistor."""

    def __init__(self, factory: MockFactory, info: Any, driven: Callable[[], bool | None]) -> None:
        super().__init__(factory, info)
        self._driven = driven

    def _get_state(self) -> bool:
        level = self._driven()
        return self._state if level is None else level


class Circuit:
    def __init__(self, config: Config) -> None:
        self.closed: frozenset[str] = frozenset()
        """The reeds with a magnet over them, the buttons that are down and the coins that show their mark."""
        self.factory = MockFactory(pin_class=_Pin)
        matrix = config.matrix
        lanes = [self.factory.pin(pin) for pin in matrix.lanes]
        for column, pin in enumerate(matrix.positions):
            crossings = [(row[column], lane) for row, lane in zip(matrix.grid, lanes, strict=True)]
            self.factory.pin(pin, pin_class=_WiredPin, driven=partial(self._position_level, crossings))
        for name, (pin, level) in config.single_switches.items():
            self.factory.pin(pin, pin_class=_WiredPin, driven=partial(self._switch_level, name, level))
        self._buzzer = self.factory.pin(config.buzzer.pin) if config.buzzer.enabled else None

    @property
    def buzzing(self) -> bool:
        return self._buzzer is not None and bool(self._buzzer.state)

    def set(self, switch: str, closed: bool) -> None:
        self.closed = self.closed | {switch} if closed else self.closed - {switch}

    def _position_level(self, crossings: list[tuple[str, _Pin]]) -> bool | None:
        # A diode lets a high lane pull its position up, and never lets a low one pull it down.
        for name, lane in crossings:
            if name in self.closed and lane.state:
                return True
        return None

    def _switch_level(self, name: str, level: bool) -> bool | None:
        return level if name in self.closed else None
