"""Positions and moves. They are tuples, so they are cheap to make, compare and hash."""

from typing import NamedTuple

from ur_pi.game.boards import HOME, LIGHT, Side


class Position(NamedTuple):
    """Each side's pieces as steps along its route, in rising order, and the side that is due."""

    light: tuple[int, ...]
    dark: tuple[int, ...]
    turn: Side = LIGHT

    def steps(self, side: Side) -> tuple[int, ...]:
        return self.light if side is LIGHT else self.dark


class Move(NamedTuple):
    side: Side
    source: str
    """A square, or START."""
    target: str
    """A square, or HOME."""
    source_step: int
    target_step: int
    capture: bool
    rosette: bool
    again: bool
    """Whether the move earns an extra throw."""

    @property
    def goes_home(self) -> bool:
        return self.target == HOME

    @property
    def next_side(self) -> Side:
        """The side that throws after this move."""
        return self.side if self.again else self.side.other

    def __str__(self) -> str:
        return f"{self.source}{'x' if self.capture else '-'}{self.target}"
