import magpylib
import numpy as np
import pytest

from hardware.kit import magnets
from hardware.kit.design import along_reed, board, centre, size

KEEN, DULL = magnets.PULL_IN


def direct(square, pieces, trays=()):
    """The field at a reed's contacts, straight from magpylib and with none of the kit's shortcuts."""
    places = [(*at, size.face_z + size.magnet_z) for at in pieces]
    places += [(*at, size.reed_z + magnets.TRAY_GAP) for at in trays]
    contacts = np.array([*centre(square) + along_reed(size.reed_offset), size.reed_z])
    field = magpylib.getB(magnets.magnet(), (contacts - places) / 1000).reshape(-1, 3).sum(axis=0)
    return 1000 * field[:2] @ along_reed(1)


def test_a_piece_within_reach_closes_the_dullest_reed():
    assert magnets.REACH == 6
    assert magnets.weakest(magnets.disc(magnets.REACH, 24, 180)).min() > DULL


def test_a_well_keeps_its_piece_within_reach():
    slack = np.hypot(*(np.array(size.seat) - size.reed_glass)) / 2
    assert (size.well - size.piece) / 2 + slack < magnets.REACH


@pytest.mark.parametrize("square", board.squares)
def test_an_empty_square_stays_open_among_all_the_rest(square):
    assert magnets.stray(square) < KEEN


def test_a_reed_as_rated_opens_when_its_piece_leaves():
    assert magnets.worst_stray() < magnets.REED_AT[0] * magnets.MT_PER_AT * magnets.DROP_OUT


@pytest.mark.parametrize("square", board.squares)
def test_full_boards_and_trays_stay_inside_the_bounds(square):
    random, spots = np.random.default_rng(1), magnets.disc(magnets.REACH, 2, 12)
    others = np.array([centre(other) for other in board.squares if other != square])
    for trays in magnets.tray_places():
        pieces = others + random.choice(spots, len(others))
        assert abs(direct(square, pieces, trays)) + magnets.EARTH < magnets.stray(square)
        assert abs(direct(square, [centre(square) + random.choice(spots)])) > magnets.own()


@pytest.mark.parametrize("at", [(0, 0), (4, -3), (44, 2), (-50, 50)])
def test_the_radial_table_agrees_with_magpylib(at):
    assert magnets.field(np.array(at), magnets.Build()) == pytest.approx(direct("B2", [centre("B2") + at]), rel=0.01)


def test_pieces_on_squares_and_in_trays_do_not_push_each_other_about():
    assert 0 < magnets.push(size.pitch - 2 * magnets.REACH) < magnets.push(size.tray_pitch) < magnets.grip()
