"""The one-evening board: a lead from each reed to a pin of the Pi, as configs/one-evening.toml has them."""

import numpy as np
from matplotlib.axes import Axes

from hardware.kit import maps
from hardware.kit.design import HARDWARE, LANES, LENGTH, board, centre, size
from hardware.kit.figures import INK, LAPIS, RED, plan, svg
from ur_pi.config import load_config
from ur_pi.config.pins import pin_table

LANE_GROUNDS = (9, 25, 39)
ROLL_GROUND = 6
"""Header pins. The driver board's ground stays free."""


def pins() -> dict[str, int]:
    """The header pin of each square's reed, and of "roll"."""
    uses = pin_table(load_config(HARDWARE / "configs/one-evening.toml"))
    return {use.switch or use.key.removeprefix("buttons."): use.header for use in uses}


def underside(axes: Axes) -> None:
    maps.cells(axes)
    maps.wiring(axes, list(board.squares), matrix=False)
    header = pins()
    for square in board.squares:
        axes.text(*centre(square) + np.array([-20, -17]), square, fontsize=11, clip_on=True)
        at = centre(square) + maps.DIODE_JOINT + np.array([-4, 2])
        axes.text(*at, f"pin {header[square]}", color=LAPIS, ha="right", fontsize=11, clip_on=True)
    for lane, pin in zip(LANES, LANE_GROUNDS, strict=True):
        at = centre(f"{lane}1") + np.array([-size.pitch / 2 + 1, maps.LANE_JOINT[1] - 2])
        axes.text(*at, f"pin {pin}", color=RED, fontsize=11, clip_on=True)


def drawings() -> dict[str, bytes]:
    figure, axes = plan(12, 5.2, "From below. Each pin is a place on the Pi's header; red ones are ground")
    underside(axes)
    words = f"The button joins pin {pins()['roll']} to pin {ROLL_GROUND}."
    axes.text(LENGTH / 2, len(LANES) * size.pitch + 9, words, color=INK, ha="center", fontsize=11)
    axes.autoscale_view()
    axes.invert_yaxis()
    return {"drawings/one-evening.svg": svg(figure)}
