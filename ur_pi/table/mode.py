"""What a mode is, and how it asks the table to change the stack."""

from dataclasses import dataclass
from typing import Protocol

from ur_pi.table.effects import Effect
from ur_pi.table.events import Event
from ur_pi.table.view import View


@dataclass(frozen=True)
class Leave:
    """Uncover the mode beneath, and hand it `event`."""

    event: Event | None = None


@dataclass(frozen=True)
class Rematch:
    """Start a new game under the same rules."""


Answer = list[Effect | Leave | Rematch]


class Mode(Protocol):
    def step(self, event: Event, now: int) -> Answer: ...

    @property
    def view(self) -> View:
        """The same object for as long as nothing in it changes."""
