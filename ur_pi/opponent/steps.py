"""Positions as arrays, for judging many at once."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ur_pi.game import Position
from ur_pi.game.boards import LIGHT

Integers = NDArray[np.int64]
Chances = NDArray[np.floating]


def as_steps(positions: Sequence[Position]) -> tuple[Integers, Integers]:
    """The steps of the side that is due and those of the other, a row for each position."""
    both = np.array([light + dark if turn is LIGHT else dark + light for light, dark, turn in positions], np.int64)
    mine, theirs = np.hsplit(both, 2)
    return mine, theirs
