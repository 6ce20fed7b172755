"""What the table asks of, or reports to, the world outside."""

from dataclasses import dataclass
from enum import StrEnum

from ur_pi.game import Turn


class Cue(StrEnum):
    AGAIN = "again"
    CAPTURE = "capture"
    CLICK = "click"
    PASS = "pass"
    REFUSAL = "refusal"
    VICTORY = "victory"


@dataclass(frozen=True)
class Sound:
    cue: Cue


@dataclass(frozen=True)
class Record:
    """A move was sealed, or a pass made."""

    turn: Turn


@dataclass(frozen=True)
class Refusal:
    """A throw was not taken. The view's sentence says why."""


@dataclass(frozen=True)
class Paired:
    """Someone at the board has let the phone in."""


@dataclass(frozen=True)
class ResumeWanted:
    """Answer with `Begin` or `Complaint`."""


Effect = Sound | Record | Refusal | Paired | ResumeWanted
