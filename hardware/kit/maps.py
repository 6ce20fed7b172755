"""Drawings to scale, to solder from: one cell, the whole grid, the strip, and a cut through a square."""

import numpy as np
import shapely
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from hardware.kit import circuit
from hardware.kit.design import LANES, LENGTH, RUN, WIDTH, along_reed, board, centre, config, pixels, size
from hardware.kit.figures import GOLD, GREEN, INK, LAPIS, OPAL, RED, WOOD, fill, note, plan, svg
from hardware.kit.openscad import filled, outline
from ur_pi.config import NOTHING

LANE_JOINT, DIODE_JOINT = along_reed(size.lane_joint), along_reed(size.diode_joint)
POSITION_JOINT = np.array([0, DIODE_JOINT[1]])
IN_CHANNEL = -(size.wall + size.channel) / 2


def drawings() -> dict[str, bytes]:
    figures = {"cell": _cell(), "grid": _grid(), "strip": _strip(), "section": _section()}
    return {f"drawings/{name}.svg": svg(figure) for name, figure in figures.items()}


def layer(name: str, test: bool = False) -> shapely.Geometry:
    return filled(outline(f"cut {name}", test))


def bar(start: np.ndarray, end: np.ndarray, width: float) -> shapely.Geometry:
    return shapely.LineString([start, end]).buffer(width / 2, cap_style="flat")


def reed(length: float, width: float, middle: np.ndarray) -> shapely.Geometry:
    return bar(*(middle + along_reed(size.reed_offset + np.array([-length, length]) / 2)), width)


def cells(axes: Axes) -> None:
    for square in board.squares:
        fill(axes, shapely.Point(centre(square)).buffer(size.pitch / 2, cap_style="square"), "none", INK)


def wiring(axes: Axes, squares: list[str], matrix: bool = True) -> None:
    """The reeds and the lane wires at their true sizes, with a matrix's diodes and position wires."""
    for square in squares:
        middle = centre(square)
        fill(axes, reed(max(size.reed_lengths), size.reed_lead, middle), "#666666")
        fill(axes, reed(*size.reed_glass, middle), GREEN)
        tail, head = middle + DIODE_JOINT, middle + POSITION_JOINT
        body, step = (tail + head) / 2, np.array([1, 0] if config.matrix.active == "high" else [-1, 0])
        if matrix:
            fill(axes, bar(tail, head, 0.5), "#666666")
            fill(axes, bar(body - 2 * step, body + 2 * step, 2), "#f08030")
            fill(axes, bar(body - 2 * step, body - step, 2), INK)
        joints = shapely.MultiPoint([middle + LANE_JOINT, tail, head if matrix else tail])
        fill(axes, joints.buffer(1.2, quad_segs=4), "#bbbbbb", INK, zorder=3)
    middles = np.array([centre(square) for square in squares])
    for y in np.unique(middles[:, 1]):
        end = middles[middles[:, 1] == y].max(axis=0) + LANE_JOINT
        fill(axes, bar((IN_CHANNEL, end[1]), end, size.bare_wire), RED)
    for x in np.unique(middles[:, 0]) if matrix else ():
        end = middles[middles[:, 0] == x].max(axis=0) + POSITION_JOINT
        fill(axes, bar((x, IN_CHANNEL), end, size.bare_wire), LAPIS)


def _from_below(axes: Axes, test: bool, squares: list[str]) -> None:
    fill(axes, layer("seats", test), OPAL, "#9aa6b4")
    fill(axes, layer("walls-1", test), "#c4a271")
    fill(axes, layer("walls-2", test), WOOD, "#8a6d3f")
    wiring(axes, squares)
    axes.autoscale_view()
    axes.invert_yaxis()


def _cell() -> Figure:
    figure, axes = plan(6, 6, "One square, from below")
    _from_below(axes, True, ["A1"])
    middle, right, left = centre("A1"), size.pitch + size.margin + 4, -size.margin - 4
    note(axes, "Position wire: in the gaps of walls-2,\nclear of all but the diodes", (middle[0], 8), (right, 4))
    note(axes, "Reed: glass in its slot, leads flat,\nnever cut or bent", middle + along_reed(12), (right, 26))
    note(axes, "Joint 2: reed to diode", middle + DIODE_JOINT, (right, 42))
    note(axes, "Diode: stripe toward the position wire", middle + (DIODE_JOINT + POSITION_JOINT) / 2, (right, 58))
    note(
        axes, "Lane wire: flat on the seats,\nin the gaps of walls-1", (4, (middle + LANE_JOINT)[1]), (left, 8), "right"
    )
    note(axes, "Joint 1: lane wire to reed", middle + LANE_JOINT, (left, 28), "right")
    note(axes, "Joint 3: diode to position wire", middle + POSITION_JOINT, (left, 46), "right")
    return figure


def _grid() -> Figure:
    figure, axes = plan(12, 6, "The grid from below, with the console's end on the left")
    _from_below(axes, False, list(board.squares))
    for square in board.squares:
        axes.text(*centre(square) + np.array([-12, 10]), square, ha="center", va="center", fontsize=10)
    for index, use in enumerate(circuit.pins("matrix.lanes")):
        at = (-size.margin - 2, (index + 0.5) * size.pitch + LANE_JOINT[1])
        axes.text(*at, f"{use.signal}\nSQUARES {use.signal[-1]}", color=RED, ha="right", va="center", fontsize=10)
    for index, use in enumerate(circuit.pins("matrix.positions")):
        at = ((index + 0.5) * size.pitch, -size.margin - 2)
        words = f"{use.signal}\nSQUARES {use.signal[-1]},\nor pin {use.header}"
        axes.text(*at, words, color=LAPIS, ha="center", va="bottom", fontsize=10)
    axes.set_ylim(top=-size.margin - 22)
    return figure


def _strip() -> Figure:
    figure, axes = plan(12, 6, "The strips from above: each pixel's number, and its light")
    fill(axes, layer("walls-3"), WOOD, "#8a6d3f")
    for lane in range(len(LANES)):
        y, way = (lane + 0.5) * size.pitch, -1 if lane % 2 else 1
        fill(axes, bar((0, y), (LENGTH, y), size.strip[0]), "#f4f4f4", "#888888")
        start = LENGTH if lane % 2 else 0
        source = (-size.margin - 14, y) if lane == 0 else (start, y - size.pitch)
        bend = start + way * IN_CHANNEL
        axes.plot([source[0], bend, bend], [source[1], source[1], y], color=GREEN, linewidth=2.5)
        axes.annotate("", (start + way * 5, y), (bend, y), arrowprops={"color": GREEN, "width": 1.5, "headwidth": 8})
    axes.text(-size.margin - 3, size.pitch / 2 + 4, "from the\ndriver board", color=GREEN, ha="right", fontsize=10)
    for index, pixel in enumerate(pixels()):
        x, y = pixel.centre
        dark = pixel.light == NOTHING
        half = np.array([size.pixel / 2, 0])
        fill(axes, bar(pixel.centre - half, pixel.centre + half, size.pixel), "#cccccc" if dark else GOLD, INK)
        axes.text(x, y - 10, str(index + 1), ha="center", va="center", fontsize=8)
        if not dark:
            name = pixel.light.removeprefix("light-").removeprefix("dark-")
            axes.text(x, y + 7, name, ha="center", va="bottom", fontsize=9, rotation=90 if len(name) > 2 else 0)
    axes.text(LENGTH / 2, -size.margin - 8, f"Light sits here. Each strip has {RUN} pixels.", ha="center", fontsize=10)
    axes.text(LENGTH / 2, WIDTH + size.margin + 3, "Dark sits here.", ha="center", fontsize=10)
    return figure


def _section() -> Figure:
    figure, axes = plan(10, 3.4, "A cut through a square, along its reed")
    middle, reach = centre("A1"), 40
    line = shapely.LineString(middle + along_reed(np.array([-reach, reach])))

    def block(half: float, z: float, height: float, colour: str, x: float = 0) -> None:
        fill(axes, shapely.box(x - half, z, x + half, z + height), colour, INK)

    for name, z, height, colour in (
        ("floor", 0, size.ply, WOOD),
        *((f"walls-{n}", getattr(size, f"walls_{n}_z"), size.ply, WOOD) for n in (3, 2, 1)),
        ("seats", size.seats_z, size.opal, OPAL),
        ("diffuser", size.diffuser_z, size.opal, OPAL),
        ("face", size.face_z, size.thin_ply, LAPIS),
    ):
        for part in shapely.get_parts(layer(name, True).intersection(line)):
            ends = (np.array(part.coords) - middle) @ along_reed(1)
            block(np.ptp(ends) / 2, z, height, colour, ends.mean())
        axes.text(reach + 1, z + height / 2, f"{name}, {height:g} mm", va="center", fontsize=10)
    block(size.piece / 2, size.face_z, size.thin_ply + 2 * size.ply, "#fbf6e9")
    block(size.magnet[0] / 2, size.face_z + size.thin_ply, size.magnet[1], RED)
    block(size.strip[0] / 2 / np.sin(np.radians(size.reed_angle)), size.ply, 0.4, "#f4f4f4")
    block(size.pixel / 2, size.ply + 0.4, size.strip[1] - 0.4, GOLD)
    for length, width, colour in ((max(size.reed_lengths), size.reed_lead, "#888888"), (*size.reed_glass, GREEN)):
        block(length / 2, size.reed_z - width / 2, width, colour, size.reed_offset)
    note(axes, "magnet", (-size.magnet[0] / 2, size.face_z + size.magnet_z), (-20, 23), "right")
    note(axes, f"reed, {size.reed_offset:g} mm off centre", (size.reed_offset, size.reed_z - 1), (12, 7))
    note(axes, "strip", (-4, size.ply + 0.4), (-12, 7), "right")
    axes.autoscale_view()
    return figure
