"""The STL files as they are shipped."""

import io
from functools import cache
from itertools import pairwise

import numpy as np
import pytest
import shapely
import trimesh

from hardware.kit import body, maps
from hardware.kit.design import HARDWARE, board, centre, size
from tests.support.tools import need

each_part = pytest.mark.parametrize("file", [part.file for part in body.PRINTS])


@cache
def mesh(file):
    return trimesh.load_mesh(HARDWARE / "print" / file)


def on_the_bed(file):
    triangles = mesh(file).triangles
    return shapely.union_all(shapely.polygons(triangles[triangles[..., 2].max(axis=1) == 0][..., :2]))


@each_part
def test_a_part_is_one_watertight_solid_that_fits_the_bed(file):
    assert mesh(file).is_volume
    assert mesh(file).body_count == 1
    assert mesh(file).bounds[0, 2] == 0
    assert max(mesh(file).extents) <= size.bed - 10, "leave room for a skirt"


@each_part
def test_a_part_needs_no_supports(file):
    """Whatever faces down is on the bed, or is the roof of a small opening with a wall on each side."""
    solid = mesh(file)
    hanging = np.flatnonzero((solid.face_normals[:, 2] < -0.72) & (solid.triangles_center[:, 2] > 0))
    for roof in trimesh.graph.connected_components(solid.face_adjacency, nodes=hanging):
        corners = solid.triangles[roof].reshape(-1, 3)
        assert np.ptp(corners, axis=0).max() < 25
        faces = solid.face_adjacency[np.isin(solid.face_adjacency, roof).sum(axis=1) == 1].ravel()
        piers = [face for face in faces if face not in roof and solid.triangles_center[face, 2] < corners[:, 2].min()]
        sideways = solid.face_normals[piers, :2]
        assert (sideways @ sideways.T).min(initial=0) < -0.3, f"an overhang at {corners[0]}"


@pytest.mark.parametrize("name", ["base", "grid", "top"])
def test_sections_key_together_without_colliding(name):
    sections = [on_the_bed(part.file) for part in body.PRINTS if part.name == name and part.number]
    assert len(sections) > 1
    for left, right in pairwise(sections):
        assert left.distance(right) == pytest.approx(size.key_gap, abs=0.02)
        assert (left & shapely.affinity.translate(right, 2)).area > 1, "they pull apart"


def test_no_two_layers_part_at_one_place():
    assert not set(size.base_seams) & set(size.upper_seams)


def test_the_printed_grid_is_the_seats_turned_over_and_not_their_mirror_image():
    plate = shapely.union_all([on_the_bed(part.file) for part in body.PRINTS if part.name == "grid" and part.number])
    # Turned over about the x axis, what was at (x, y) is at (x, -y).
    plate = shapely.affinity.scale(plate, 1, -1, origin=(0, 0))
    for square in board.squares:
        glass = maps.reed(*size.reed_glass, centre(square))
        assert 0.2 < plate.distance(glass) < 0.4


def test_openscad_still_makes_the_shipped_mesh():
    need("openscad")
    part = next(part for part in body.PRINTS if part.name == "piece")
    (data,) = body.stl(part).values()
    assert trimesh.load_mesh(io.BytesIO(data), file_type="stl").volume == pytest.approx(
        mesh(part.file).volume, rel=1e-3
    )
