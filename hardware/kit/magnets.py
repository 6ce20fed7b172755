"""Whether a piece closes its own reed and no other, from the body's dimensions. Fields are in mT.

A reed answers to the field along its length. How much of that length counts is not known, so each figure is the worst
of two models: the contacts alone, and the whole uncut wire with a weight that falls to nothing at its tips.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

import magpylib
import numpy as np

from hardware.kit.design import LENGTH, WIDTH, along_reed, board, centre, size

REED_AT = (10, 15)
MT_PER_AT = 0.1
ERROR = 2
"""The factor by which MT_PER_AT may be out, either way."""
DROP_OUT = 0.5
"""As a share of the same reed's pull-in."""
PULL_IN = (REED_AT[0] * MT_PER_AT / ERROR, REED_AT[1] * MT_PER_AT * ERROR)
REACH = 6
"""How far from its square's centre a piece may stand."""
GRADES = {"N35": 1.19, "N42": 1.30, "N45": 1.35, "N52": 1.45}
"""The middle of each grade's usual range of remanence, in tesla."""
GRADE = "N45"
POLARISATION = GRADES[GRADE]
STRENGTH_ERROR = 0.05
GAP_ERROR = 0.3
TILT = 2
EARTH = 0.065
FRICTION = 0.3

MAGNET = tuple(size.magnet)
GAP = size.face_z + size.magnet_z - size.reed_z
"""From the magnet's centre down to the reed."""
TRAY_GAP = size.tray_floors * size.ply + size.magnet_z - size.reed_z
"""The trays and the board stand on the same feet."""
SPACINGS = {
    size.piece: "Touching",
    size.tray_pitch: "In a tray",
    size.pitch - 2 * REACH: "On neighbouring squares, at their closest",
}


class Build(NamedTuple):
    """One corner of the tolerances."""

    sensing: float = 0
    strength: float = 1
    gap_error: float = 0
    tilt: float = 0


BUILDS = [
    Build(*corner)
    for corner in product(
        (0, *size.reed_lengths), (1 - STRENGTH_ERROR, 1 + STRENGTH_ERROR), (-GAP_ERROR, GAP_ERROR), (-TILT, TILT)
    )
]


def magnet(shape: tuple = MAGNET, **where: object) -> magpylib.magnet.Cylinder:
    return magpylib.magnet.Cylinder(polarization=(0, 0, POLARISATION), dimension=np.array(shape) / 1000, **where)


@cache
def _profile(gap: float, shape: tuple) -> tuple[np.ndarray, np.ndarray]:
    """The field is the same all round a disc, so one radius gives all of it."""
    radii = np.concatenate([np.arange(0, 60, 0.1), np.arange(60, 600, 1.0)])
    return radii, 1000 * magnet(shape).getB(np.column_stack([radii, 0 * radii, np.full_like(radii, -gap)]) / 1000)


def field(
    pieces: np.ndarray, build: Build, gap: float = GAP, shape: tuple = MAGNET, offset: float = size.reed_offset
) -> np.ndarray:
    """What a reed feels from each of these pieces, which are placed from its square's centre."""
    along = np.linspace(-1, 1, 25)[1:-1] if build.sensing else np.zeros(1)
    offsets = along_reed(offset + along * build.sensing / 2) - pieces[..., None, :]
    distances = np.maximum(np.linalg.norm(offsets, axis=-1), 1e-9)
    radii, fields = _profile(gap + build.gap_error, shape)
    level = np.interp(distances, radii, fields[:, 0]) * (offsets @ along_reed(1)) / distances
    upright = np.interp(distances, radii, fields[:, 2])
    tilt = np.radians(build.tilt)
    return build.strength * np.average(level * np.cos(tilt) + upright * np.sin(tilt), -1, weights=1 - abs(along))


def disc(radius: float, rings: int, spokes: int) -> np.ndarray:
    points = np.outer(np.linspace(0, radius, rings + 1), np.exp(2j * np.pi * np.arange(spokes) / spokes)).ravel()
    return np.column_stack([points.real, points.imag])


def weakest(pieces: np.ndarray) -> np.ndarray:
    return np.min([abs(field(pieces, build)) for build in BUILDS], axis=0)


def strongest(pieces: np.ndarray) -> np.ndarray:
    return np.max([abs(field(pieces, build)) for build in BUILDS], axis=0)


def tray_places() -> np.ndarray:
    """Full trays pushed against the board, all along both sides and its free end, slid to each of several places."""
    steps = np.arange(0, LENGTH + 2 * size.margin, size.tray_pitch / 2)
    near = size.margin + size.tray_rim + size.tray_well / 2 - (size.tray_well - size.piece) / 2
    out = near + np.arange(len(steps)) % 2 * size.tray_pitch * np.sin(np.pi / 3)
    end = steps < WIDTH + 2 * size.margin
    slid = []
    for shift in np.arange(4) * size.tray_pitch / 4:
        along = steps + shift - size.margin
        sides = [(along, -out), (along, WIDTH + out), (LENGTH + out[end], along[end])]
        slid.append(np.vstack([np.column_stack(side) for side in sides]))
    return np.array(slid)


@cache
def stray(square: str) -> float:
    """The most that everything else can give a reed.

    Every other square and tray well is filled or left empty, whichever adds to the field, every piece is pushed to its
    worst spot, and the Earth's field lies along the reed. A full board is one of the cases, and never the worst.
    """
    others = np.array([centre(other) for other in board.squares if other != square]) - centre(square)
    spots, wells = others[:, None] + disc(REACH, 1, 24), tray_places() - centre(square)
    worst = 0.0
    for build in BUILDS:
        pieces, trays = field(spots, build), field(wells, build, TRAY_GAP)
        for sign in (1, -1):
            worst = max(worst, (sign * pieces).max(axis=1).clip(0).sum() + (sign * trays).clip(0).sum(axis=1).max())
    return worst + EARTH


def worst_stray() -> float:
    return max(map(stray, board.squares))


@cache
def own() -> float:
    """The least that a piece gives its own reed."""
    return weakest(disc(REACH, 6, 72)).min()


def push(distance: float) -> float:
    """Newtons between two pieces side by side."""
    force, _ = magpylib.getFT(magnet(), magnet(position=(distance / 1000, 0, 0)), meshing=200)
    return force[0]


def grip() -> float:
    """Newtons that it takes to slide a piece of birch ply at 0.65 g/cm3, round a 7.5 g/cm3 magnet."""
    whole = np.pi / 4 * size.piece**2 * (size.thin_ply + 2 * size.ply)
    core = np.pi / 4 * size.magnet[0] ** 2 * size.magnet[1]
    return FRICTION * 9.81e-6 * (0.65 * (whole - core) + 7.5 * core)
