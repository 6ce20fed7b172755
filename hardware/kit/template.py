"""True-size pages to glue to cardboard. Each fits both A4 and US Letter."""

import io

import numpy as np
import shapely
from matplotlib.axes import Axes
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from hardware.kit import evening, maps
from hardware.kit.body import PIECES
from hardware.kit.design import LENGTH, WIDTH, board, centre, pixels, size
from hardware.kit.figures import INK, LAPIS, RED, fill
from hardware.kit.openscad import filled, outline
from ur_pi.config import NOTHING

PAGE = np.array([297, 210])
MM_PER_INCH = 25.4
HALF = LENGTH / 2
CARD = round(size.face_z - size.reed_z - size.reed_glass[1] / 2)
"""Card of this thickness, with a reed lying on it, leaves about the body's own gap."""


def pages() -> dict[str, bytes]:
    halves = {0: "left", HALF: "right"}
    with PdfPages(file := io.BytesIO(), metadata={"CreationDate": None}) as pdf:
        for left, side in halves.items():
            axes = _page(left, f"Top, {side} half. Glue it to card {CARD} mm thick. The dotted holes are for lights.")
            _top(axes)
            pdf.savefig(_trimmed(axes, left))
        for left, side in halves.items():
            axes = _page(left, f"Underside, {side} half. Turn the card over, top edge to bottom, and glue this on.")
            axes.invert_yaxis()
            evening.underside(axes)
            _holes(axes)
            pdf.savefig(_trimmed(axes, left))
        axes = _page(0, f"Pieces. Glue each magnet, the same pole down, between two discs of {size.thin_ply} mm card.")
        _pieces(axes)
        pdf.savefig(axes.figure)
        for left, side in halves.items():
            axes = _page(left, f"Underside as a matrix, {side} half. It takes the place of page 3 or 4.")
            axes.invert_yaxis()
            _underside(axes)
            pdf.savefig(_trimmed(axes, left))
    return {"template.pdf": file.getvalue()}


def _page(left: float, title: str) -> Axes:
    figure = Figure(figsize=PAGE / MM_PER_INCH)
    low = np.array([left + HALF / 2, WIDTH / 2]) - PAGE / 2
    axes = figure.add_axes((0, 0, 1, 1), xlim=(low[0], low[0] + PAGE[0]), ylim=(low[1], low[1] + PAGE[1]))
    axes.set_axis_off()
    figure.text(0.5, 0.92, title, ha="center", fontsize=11)
    figure.text(0.5, 0.065, "Print at 100 %. This bar must measure 100 mm.", ha="center", fontsize=9)
    axes.plot(0.5 + np.array([-50, 50]) / PAGE[0], [0.095] * 2, "k", solid_capstyle="butt", transform=axes.transAxes)
    return axes


def _trimmed(axes: Axes, left: float) -> Figure:
    (edge,) = axes.fill(*shapely.box(left, 0, left + HALF, WIDTH).exterior.xy, fill=False, linewidth=0.5)
    for artist in (*axes.patches[:-1], *axes.texts):
        artist.set_clip_path(edge)
    return axes.figure


def _holes(axes: Axes) -> None:
    lit = shapely.MultiPoint([pixel.centre for pixel in pixels() if pixel.light != NOTHING])
    fill(axes, lit.buffer(size.pixel / 2), "none", INK, linestyle=":")


def _top(axes: Axes) -> None:
    maps.cells(axes)
    _holes(axes)
    inlay = filled(outline("engrave diffuser"))
    for square in board.squares:
        well = shapely.Point(centre(square)).buffer(size.well / 2)
        fill(axes, inlay & well, RED if square in board.rosettes else LAPIS)
        fill(axes, well, "none", LAPIS)
    for pixel in pixels():
        if pixel.light not in (NOTHING, *board.squares):
            axes.text(
                *pixel.centre + np.array([0, -8]), pixel.light.split("-")[1], ha="center", fontsize=9, clip_on=True
            )


def _underside(axes: Axes) -> None:
    maps.cells(axes)
    _holes(axes)
    maps.wiring(axes, list(board.squares))
    for square in board.squares:
        axes.text(*centre(square) + np.array([-20, -17]), square, fontsize=11, clip_on=True)


def _pieces(axes: Axes) -> None:
    cap, ring, dots = (filled(outline(show)) for show in ("cut piece-cap", "cut piece-ring", "engrave piece-cap"))
    for index in range(2 * PIECES):
        row, column = divmod(index, PIECES // 2)
        shift = (HALF / 2 + (column - (PIECES / 2 - 1) / 2) * size.tray_pitch, 25 + row * size.tray_pitch)
        layers = [[(ring, "none")], [(ring, "none")], [(cap, "none"), (dots, LAPIS)], [(cap, LAPIS), (dots, "white")]]
        for shape, colour in layers[row]:
            fill(axes, shapely.affinity.translate(shape, *shift), colour, INK)
