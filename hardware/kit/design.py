"""The kit's two sources of truth: the body's dimensions.scad, and the daemon's default config."""

import re
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np

from ur_pi.config import parse_config

HARDWARE = Path(__file__).parents[1]


def read_dimensions(text: str) -> SimpleNamespace:
    """OpenSCAD's arithmetic and lists are also Python's."""
    sizes: dict[str, object] = {}
    for name, value in re.findall(r"^(\w+) = (.+?);", text, re.MULTILINE):
        sizes[name] = eval(value, {"__builtins__": {}}, sizes)
    return SimpleNamespace(**sizes)


size = read_dimensions((HARDWARE / "body/dimensions.scad").read_text(encoding="utf-8"))
config = parse_config("")
board = config.rules.build().board

LANES = sorted({square[0] for square in board.squares})
COLUMNS = max(int(square[1:]) for square in board.squares)
LENGTH, WIDTH = COLUMNS * size.pitch, len(LANES) * size.pitch
RUN = round(LENGTH / size.pixel_pitch)
"""The pixels in one lane's strip."""


class Pixel(NamedTuple):
    light: str
    lane: int
    slot: int
    """Counted from the console's end, whichever way the data runs."""

    @property
    def centre(self) -> np.ndarray:
        return np.array([(self.slot + 0.5) * size.pixel_pitch, (self.lane + 0.5) * size.pitch])


def cell(square: str) -> tuple[int, int]:
    return int(square[1:]) - 1, LANES.index(square[0])


def centre(square: str) -> np.ndarray:
    return (np.array(cell(square)) + 0.5) * size.pitch


def along_reed(distance: float | np.ndarray) -> np.ndarray:
    """Points on the reed's line, from its square's centre."""
    angle = np.radians(size.reed_angle)
    return np.multiply.outer(distance, [np.cos(angle), np.sin(angle)])


def pixels() -> list[Pixel]:
    """`leds.order`, laid along the strip as it snakes from lane to lane."""
    laid = []
    for index, light in enumerate(config.leds.order):
        lane, step = divmod(index, RUN)
        laid.append(Pixel(light, lane, RUN - 1 - step if lane % 2 else step))
    return laid


def layout_scad() -> str:
    squares = [(*cell(square), str(square in board.rosettes).lower()) for square in board.squares]
    kinds = ("start", "home", "die")
    lamps = [(at.slot, at.lane, f'"{kind}"') for at in pixels() for kind in kinds if kind in at.light.split("-")]

    def listed(rows: list[tuple]) -> str:
        return "[\n" + "".join(f"    [{', '.join(map(str, row))}],\n" for row in rows) + "];\n"

    return (
        "// Made by `make hardware` from the daemon's board and its default leds.order.\n\n"
        f"// Position, lane and whether it is a rosette.\nsquares = {listed(squares)}\n"
        f"// Pixel from the console's end, lane and kind.\nnotch_lights = {listed(lamps)}"
    )
