"""The body's parts by each route, and their files."""

import io
from typing import NamedTuple

import numpy as np
import trimesh
from PIL import Image, ImageChops, ImageOps

from hardware.kit import openscad
from hardware.kit.design import config, size
from ur_pi.config import COINS

PIECES = 2 * config.rules.build().pieces
TRAYS = 4
STOCK = {
    "ply": f"{size.ply} mm birch ply",
    "thin-ply": f"{size.thin_ply} mm birch ply",
    "opal": f"{size.opal} mm opal acrylic",
}


class Cut(NamedTuple):
    name: str
    stock: str
    stage: str
    count: int = 1
    engraved: bool = False


class Print(NamedTuple):
    name: str
    filament: str
    stage: str
    count: int = 1
    number: int = 0
    """Which section, of a part that has them."""
    test: bool = False

    @property
    def file(self) -> str:
        return f"{'test-' if self.test else ''}{self.name}{f'-{self.number}' if self.number else ''}.stl"


_LAYERS = [
    Cut("floor", "ply", "lights", engraved=True),
    Cut("walls-3", "ply", "lights", engraved=True),
    Cut("walls-2", "ply", "squares", engraved=True),
    Cut("walls-1", "ply", "squares", engraved=True),
    Cut("seats", "opal", "squares", engraved=True),
    Cut("diffuser", "opal", "close", engraved=True),
    Cut("face", "thin-ply", "close", engraved=True),
]
_PIECE = [
    Cut("piece-base", "thin-ply", "pieces"),
    Cut("piece-ring", "ply", "pieces"),
    Cut("piece-cap", "ply", "pieces", engraved=True),
]
TEST_CUTS = [part._replace(stage="test") for part in _LAYERS + _PIECE]
CUTS = [
    *_LAYERS,
    *(part._replace(count=PIECES) for part in _PIECE),
    Cut("tray-floor", "ply", "pieces", TRAYS * size.tray_floors),
    Cut("tray-wells", "ply", "pieces", TRAYS),
    Cut("console-side", "ply", "console", 2),
    Cut("console-end", "ply", "console"),
    Cut("console-inner-end", "ply", "console"),
    Cut("deck", "ply", "buttons", engraved=True),
    Cut("dock", "ply", "coins"),
    Cut("shaker-floor", "ply", "coins"),
    Cut("shaker-ring", "ply", "coins", size.pocket_rings),
    Cut("shaker-lid", "ply", "coins"),
    Cut("coin", "thin-ply", "coins", len(COINS)),
]

_TWO_TONE = f"white, then dark from {size.opal} mm"
PRINTS = [
    Print("base", "white", "test", test=True),
    Print("grid", _TWO_TONE, "test", test=True),
    Print("top", _TWO_TONE, "test", test=True),
    Print("piece", "any", "test", test=True),
    Print("piece-cap", "any", "test", test=True),
    *(Print("base", "white", "lights", number=n + 1) for n in range(len(size.base_seams) + 1)),
    *(Print("grid", _TWO_TONE, "squares", number=n + 1) for n in range(len(size.upper_seams) + 1)),
    *(Print("top", _TWO_TONE, "close", number=n + 1) for n in range(len(size.upper_seams) + 1)),
    Print("piece", "half white, half dark", "pieces", PIECES),
    Print("piece-cap", "half white, half dark", "pieces", PIECES),
    Print("tray", "any", "pieces", TRAYS),
    Print("deck", "dark", "buttons"),
    Print("shaker", "dark", "coins"),
    Print("shaker-lid", "dark", "coins"),
    Print("coin", "white", "coins", len(COINS)),
]

# Each picture's view, whether it is of the test piece, and the camera: its target, turn and distance.
PICTURES = {
    "board": ("board", False, (135, 70, 0), (42, 0, 12), 1010),
    "layers": ("layers", False, (190, 75, 245), (62, 0, 8), 1750),
    "test-square": ("layers", True, (50, 25, 108), (62, 0, 12), 740),
    "console": ("console", False, (5, 75, 10), (24, 0, 0), 640),
    "piece": ("piece", False, (22, 0, 18), (66, 0, 0), 160),
    "shaker": ("shaker", False, (20, 0, 52), (60, 0, 12), 400),
    "sensors": ("sensors", False, (-5, -75, 0), (38, 0, 0), 600),
}


def stl(part: Print) -> dict[str, bytes]:
    made = openscad.export("stl", show=f"print {part.name}", test=part.test, number=part.number or 1)
    triangles = trimesh.load_mesh(io.BytesIO(made), file_type="stl", process=False).triangles
    # OpenSCAD orders facets differently on each run. Sorted, an unchanged part gives an unchanged file.
    first = np.lexsort(triangles.transpose(2, 0, 1))[:, :1]
    triangles = np.take_along_axis(triangles, ((first + np.arange(3)) % 3)[..., None], axis=1)
    triangles = triangles[np.lexsort(triangles.reshape(-1, 9).T)]
    mesh = trimesh.Trimesh(**trimesh.triangles.to_kwargs(triangles), process=False)
    return {f"print/{part.file}": mesh.export(file_type="stl")}


def picture(name: str) -> dict[str, bytes]:
    view, test, target, turn, distance = PICTURES[name]
    camera = ",".join(map(str, (*target, *turn, distance)))
    flags = (f"--camera={camera}", "--imgsize=3200,2000", "--colorscheme=Tomorrow")
    made = openscad.export("png", *flags, show=f"view {view}", test=test, camera=turn)
    image = Image.open(io.BytesIO(made)).convert("RGB")
    backdrop = image.getpixel((0, 0))
    image = image.crop(ImageChops.difference(image, Image.new("RGB", image.size, backdrop)).getbbox())
    # OpenSCAD does not smooth edges, so the picture is made at twice its size.
    image = ImageOps.expand(image, 50, backdrop).reduce(2)
    image.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(
        png := io.BytesIO(), "png", optimize=True
    )
    return {f"pictures/{name}.png": png.getvalue()}
