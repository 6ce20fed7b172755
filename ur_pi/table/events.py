"""What can happen to the table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tick:
    """Time has passed."""


@dataclass(frozen=True)
class Squares:
    closed: frozenset[str]


@dataclass(frozen=True)
class Coins:
    marked: tuple[bool, ...]


@dataclass(frozen=True)
class RollPress:
    marked: tuple[bool, ...]
    """The four dice at that moment, whether or not all are in play."""


@dataclass(frozen=True)
class KeyPress:
    roll: int
    correction: bool = False
    """Whether Roll was held down, which makes this key replace the last throw."""


@dataclass(frozen=True)
class Total:
    """A throw known by its total alone, as in a trace."""

    roll: int


@dataclass(frozen=True)
class UndoPress:
    pass


@dataclass(frozen=True)
class MenuPress:
    pass


@dataclass(frozen=True)
class Fault:
    reason: str


@dataclass(frozen=True)
class Recovery:
    pass


Throw = RollPress | KeyPress | Total
Press = Throw | UndoPress | MenuPress
Event = Tick | Squares | Coins | Press | Fault | Recovery

TICK = Tick()
