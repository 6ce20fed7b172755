"""What the matplotlib drawings share."""

import io

import matplotlib as mpl
import numpy as np
import shapely
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path

LAPIS, RED, GREEN, GOLD, WOOD, OPAL, INK = "#22346e", "#c23b22", "#1f8a5b", "#e0a000", "#dfc49b", "#e4eaf1", "#222222"


def svg(figure: Figure) -> bytes:
    with mpl.rc_context({"svg.hashsalt": "ur-pi"}):
        figure.savefig(file := io.BytesIO(), format="svg", bbox_inches="tight", metadata={"Date": None})
    return file.getvalue()


def plan(width: float, height: float, title: str) -> tuple[Figure, Axes]:
    """A drawing to scale, with no axes."""
    figure = Figure(figsize=(width, height))
    axes = figure.add_axes((0, 0, 1, 1), aspect="equal")
    axes.set_axis_off()
    axes.set_title(title, fontsize=12)
    return figure, axes


def fill(axes: Axes, shape: shapely.Geometry, colour: str, edge: str = "none", **style: object) -> None:
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(shape)))
    path = Path.make_compound_path(*(Path(np.array(ring.coords), closed=True) for ring in rings))
    axes.add_patch(PathPatch(path, facecolor=colour, edgecolor=edge, linewidth=0.5, **style))


def note(axes: Axes, words: str, at: object, where: object, align: str = "left") -> None:
    arrow = {"arrowstyle": "-", "color": INK, "linewidth": 0.6, "relpos": (float(align == "right"), 0.5)}
    axes.annotate(words, at, where, ha=align, va="center", fontsize=10, arrowprops=arrow, annotation_clip=False)
