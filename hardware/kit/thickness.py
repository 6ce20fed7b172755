"""Which magnet and reed work through a board that was not made for them. Fields are in mT, and sizes in mm."""

from functools import cache
from typing import NamedTuple

import numpy as np

from hardware.kit import magnets
from hardware.kit.design import board, cell, size

THICKNESSES = (3, 6, 10, 15, 20)
MAGNETS = ((5, 2), (6, 2), (6, 3), (8, 2), (8, 3), (10, 2), (10, 3), (12, 3), (15, 3), (15, 5))
"""Diameter and height, from the weakest."""
REEDS_AT = ((10, 15), (15, 20), (20, 25))
REACH = 4
"""How far from its square's centre a piece may stand."""
COVER = 1
"""The felt or card under a magnet."""
MARGIN = 1.25
"""The least by which a piece's field must pass the reed's pull-in."""
PITCHES = range(25, 71, 5)
BUILDS = [build for build in magnets.BUILDS if build.sensing in (0, max(size.reed_lengths))]


class Fit(NamedTuple):
    magnet: tuple[int, int]
    offset: int
    """Of the reed from its square's centre."""
    pitch: int
    """The smallest squares on which a reed still opens among pieces on all the others."""


def gap(thickness: float, magnet: tuple[int, int]) -> float:
    return magnet[1] / 2 + COVER + thickness + size.reed_glass[1] / 2


def _stray(pitch: int, thickness: float, magnet: tuple[int, int], offset: int) -> float:
    cells, worst = np.array([cell(square) for square in board.squares]), 0.0
    apart = cells[None] - cells[:, None]
    spots = apart[..., None, :] * pitch + magnets.disc(REACH, 1, 8)[8:]
    steps, which = np.unique(spots.reshape(-1, 2), axis=0, return_inverse=True)
    for build in BUILDS:
        fields = magnets.field(steps, build, gap(thickness, magnet), magnet, offset)[which].reshape(spots.shape[:-1])
        fields *= apart.any(axis=-1)[..., None]
        worst = max(worst, *((sign * fields).max(axis=-1).clip(0).sum(axis=-1).max() for sign in (1, -1)))
    return worst + magnets.EARTH


@cache
def _best(thickness: float, magnet: tuple[int, int]) -> tuple[float, int]:
    """The least field that a piece gives a reed in the best place, and that place."""
    spots = magnets.disc(REACH, 1, 12)
    return max(
        (min(abs(magnets.field(spots, build, gap(thickness, magnet), magnet, at)).min() for build in BUILDS), at)
        for at in range(7, 21)
    )


@cache
def fit(thickness: float, reed: tuple[int, int]) -> Fit | None:
    """With the weakest magnet that closes the reed, since that one disturbs the other reeds least."""
    keen, dull = (turns * magnets.MT_PER_AT for turns in reed)
    for magnet in MAGNETS:
        field, offset = _best(thickness, magnet)
        if field >= MARGIN * dull:
            roomy = (pitch for pitch in PITCHES if _stray(pitch, thickness, magnet, offset) < keen * magnets.DROP_OUT)
            return next((Fit(magnet, offset, pitch) for pitch in roomy), None)
    return None
