"""What the opponent answers. Every chance runs from 0 to 1."""

from typing import Literal

from msgspec import Struct

from ur_pi.game import Move

Source = Literal["table", "network", "search"]
Ranking = tuple[tuple[Move, float], ...]
"""Moves, best first, each with the mover's chance of winning after it."""

SOURCES: dict[Source, str] = {
    "table": "exact, from the solved table",
    "network": "estimated by the built-in network",
    "search": "roughly estimated by a search",
}
"""Words to follow "The chances are"."""


class Advice(Struct, frozen=True):
    moves: Ranking
    choice: Move
    """What the level that was asked would play."""
    source: Source
    notice: str = ""
    """Why a table that is there is not in use."""


class Chance(Struct, frozen=True):
    light: float
    source: Source
