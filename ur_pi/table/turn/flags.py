"""What the switches cannot see: squares that may hold the wrong side's piece."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from ur_pi.game import Side
from ur_pi.referee import Watch

Owners = Mapping[str, Side]
_NONE: Owners = MappingProxyType({})


class Flags(NamedTuple):
    check: Owners = _NONE
    """Each flagged square, with the side that belongs there. Lifting its piece clears the flag."""
    check_next: Owners = _NONE
    """Flags that last through the next throw, which may come too soon for anyone to have seen them."""
    left_over: Owners = _NONE
    """Whose pieces still stand as in another position."""

    def next_turn(self) -> "Flags":
        return Flags(check=self.check_next)

    def with_check(self, squares: Owners) -> "Flags":
        return self._replace(check={**self.check, **squares})

    def with_left_over(self, standing: Owners, wanted: Owners) -> "Flags":
        """The pieces stand as in another position. Flag the squares that now want the other side's."""
        swapped = {square: side for square, side in wanted.items() if standing.get(square) is side.other}
        return self.with_check(swapped)._replace(left_over=standing)

    def after_change(self, changed: frozenset[str], closed: frozenset[str]) -> "Flags":
        return self._replace(
            check={square: side for square, side in self.check.items() if square in closed},
            left_over={square: side for square, side in self.left_over.items() if square not in changed - closed},
        )


def suspected_swap(watch: Watch) -> dict[str, Side]:
    """The squares to check when the wrong opponent was lifted during a capture."""
    move, victim = watch.shown, watch.wrong_victim
    return {victim: move.side.other, move.target: move.side} if move and victim else {}
