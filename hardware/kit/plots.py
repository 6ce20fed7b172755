"""The magnet design's plots."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle

from hardware.kit import magnets
from hardware.kit.design import along_reed, board, size
from hardware.kit.figures import GOLD, GREEN, INK, LAPIS, RED, svg


def drawings() -> dict[str, bytes]:
    return {f"drawings/magnet-{plot.__name__[1:]}.svg": _drawn(plot) for plot in (_closes, _margin, _push)}


def _drawn(plot: Callable[[Axes], None]) -> bytes:
    figure = Figure(figsize=(7.5, 5))
    plot(figure.subplots())
    return svg(figure)


def _closes(axes: Axes) -> None:
    steps = np.linspace(-34, 46, 121)
    spots = np.stack(np.meshgrid(steps, steps), axis=-1)
    keen, dull = magnets.PULL_IN
    usual = dull / magnets.ERROR
    for strength, level, colour, words in (
        (magnets.strongest(spots), keen, "#f7e6b5", f"Closes a {keen:g} mT reed, at best"),
        (magnets.weakest(spots), usual, "#cfe8c9", f"Closes a {usual:g} mT reed, at worst"),
        (magnets.weakest(spots), dull, "#6fc09a", f"Closes a {dull:g} mT reed, at worst"),
    ):
        axes.contourf(steps, steps, strength, [level, np.inf], colors=[colour])
        axes.fill([], [], color=colour, label=words)
    axes.add_patch(Circle((0, 0), magnets.REACH, fill=False, color=RED, label=f"{magnets.REACH} mm from the centre"))
    glass = along_reed(size.reed_offset + np.array([-0.5, 0.5]) * size.reed_glass[0])
    axes.plot(*glass.T, color=INK, linewidth=4, solid_capstyle="butt", label="The reed's glass")
    edges = {"color": LAPIS, "linewidth": 0.8, "linestyle": "--"}
    axes.vlines([-size.pitch / 2, size.pitch / 2], steps[0], steps[-1], label="The square's edges", **edges)
    axes.hlines([-size.pitch / 2, size.pitch / 2], steps[0], steps[-1], **edges)
    axes.set(
        aspect="equal",
        xlabel="mm along the lane",
        ylabel="mm across it",
        title="Where a piece's centre closes the reed",
    )
    axes.legend(loc="upper left", bbox_to_anchor=(1.02, 1), frameon=False)


def _margin(axes: Axes) -> None:
    keen, dull = magnets.PULL_IN
    nominal = np.array(magnets.REED_AT) * magnets.MT_PER_AT
    axes.axhline(magnets.own(), color=GREEN, linewidth=2, label="Its own piece, at the least")
    axes.axhspan(keen, dull, color="#f7e6b5", label=f"Pull-in, if out by a factor of {magnets.ERROR}")
    axes.axhspan(*nominal, color=GOLD, label="Pull-in, as assumed")
    axes.bar(board.squares, list(map(magnets.stray, board.squares)), color=LAPIS, label="Everything else, at the most")
    axes.axhline(keen * magnets.DROP_OUT, color=RED, linestyle="--", label=f"Drop-out of a {keen:g} mT reed")
    axes.set(ylabel="mT along the reed", ylim=(0, 3.5), title="Each reed's margin")
    axes.tick_params("x", labelsize=9)
    axes.legend(loc="upper left", bbox_to_anchor=(1.02, 1), frameon=False)


def _push(axes: Axes) -> None:
    distances = np.linspace(size.piece, size.pitch, 12)
    axes.plot(distances, [1000 * magnets.push(distance) for distance in distances], color=LAPIS, label="The push")
    axes.axhline(1000 * magnets.grip(), color=RED, linestyle="--", label="Friction under a plywood piece")
    for distance, words in magnets.SPACINGS.items():
        axes.plot(distance, 1000 * magnets.push(distance), "o", color=LAPIS)
        axes.annotate(words, (distance, 1000 * magnets.push(distance)), (8, 4), textcoords="offset points")
    axes.set(
        xlabel="mm between centres",
        ylabel="mN",
        ylim=(0, 1150 * magnets.push(size.piece)),
        title="The push between two pieces",
    )
    axes.legend(frameon=False)
