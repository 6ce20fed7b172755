"""The choices that change how the table behaves."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from ur_pi.game import Side
from ur_pi.referee import Timing


class DiceKind(StrEnum):
    BUTTON = "button"
    COINS = "coins"
    KEYS = "keys"


class Guidance(StrEnum):
    EVERYTHING = "everything"
    LIFTED = "lifted"
    MISTAKES = "mistakes"


@dataclass(frozen=True)
class TableSettings:
    dice: DiceKind = DiceKind.BUTTON
    careful: bool = False
    guidance: Mapping[Side, Guidance] = field(default_factory=lambda: dict.fromkeys(Side, Guidance.EVERYTHING))
    timing: Timing = field(default_factory=Timing)
    sleep_ms: int = 0
    """How long the table waits for a touch before it sleeps; 0 for never."""
