import pytest

from tests.support.positions import game_at
from ur_pi.game import BOARDS, ROUTES, RULE_SETS, Dice, IllegalMoveError, RulesError, Side, rule_set


def moves(game, roll):
    return [str(move) for move in game.throw(roll)]


def test_the_rule_books_example():
    game = game_at("stellar", light="B3", dark="B8", turn="dark")
    game.throw(4)
    assert game.play("start").target == "C1"
    assert game.turn is Side.DARK
    assert moves(game, 3) == ["start-C2", "C1xB3", "B8-home"]


@pytest.mark.parametrize("name", BOARDS)
def test_a_board_has_twenty_squares_that_its_routes_cover(name):
    board = BOARDS[name]
    assert len(set(board.squares)) == 20
    assert len(board.rosettes & set(board.squares)) == 5
    for route in (route for route in ROUTES.values() if route.board is board):
        assert {*route.light, *route.dark} == set(board.squares)


def test_route_lengths():
    lengths = {name: len(route.light) for name, route in ROUTES.items()}
    assert lengths == {"bell": 14, "masters": 16, "skiriuk": 23, "murray": 27, "aseb": 16, "bridge": 12}


def test_the_bridge_is_shared_and_every_fourth_step_is_a_rosette():
    route = ROUTES["bridge"]
    assert route.light[4:8] == route.dark[4:8] == ("A5", "B5", "A6", "B6")
    for side in Side:
        assert [step for step in range(1, 13) if route.place(side, step) in route.board.rosettes] == [4, 8, 12]
    assert moves(game_at("bridge", light="A4", dark="B5"), 2) == ["start-A2", "A4xB5"]


@pytest.mark.parametrize(
    ("name", "columns"),
    [
        ("finkel", ("bell", 7, (0, 1, 2, 3, 4), True, False, "light")),
        ("stellar", ("bell", 5, (0, 1, 2, 3, 4), True, False, "roll-off")),
        ("blitz", ("masters", 5, (0, 1, 2, 3, 4), False, True, "light")),
        ("masters", ("masters", 7, (1, 2, 3, 4), False, False, "light")),
        ("aseb", ("aseb", 5, (0, 1, 2, 3, 4), True, False, "light")),
        ("bridge", ("bridge", 7, (0, 1, 2, 3, 4), True, False, "light")),
    ],
)
def test_the_rule_sets(name, columns):
    r = RULE_SETS[name]
    assert (r.route.name, r.pieces, r.usual_dice.rolls, r.safe_rosettes, r.again_on_capture, r.opening) == columns


def test_three_dice_count_no_mark_as_four_and_ignore_the_fourth():
    dice = Dice(3, none_marked=4)
    assert dice.roll([False, False, False, True]) == 4
    assert dice.roll([True, False, True, True]) == 2
    assert all(dice.roll(dice.marks(roll)) == roll for roll in dice.rolls)


def test_entry_on_the_first_square_whatever_the_throw():
    rules = rule_set("bridge", entry="first")
    assert moves(game_at(rules, light="A2"), 4) == ["start-A1", "A2-B5"]
    assert moves(game_at(rules, light="A1"), 3) == ["A1-A4"]
    assert moves(game_at(rules), 0) == []


@pytest.mark.parametrize(
    ("source", "target", "reason"),
    [
        ("A2", None, "Light's own piece is on B1, so the piece on A2 cannot move."),
        ("B2", None, "The rosette on B4 is safe, so the piece on B2 cannot move."),
        ("A7", None, "Going home needs exactly 1, so the piece on A7 cannot move."),
        ("start", None, "Light's own piece is on A3, so no piece can enter."),
        ("B4", None, "The piece on B4 is Dark's, and it is Light's move."),
        ("B6", None, "Light has no piece on B6."),
        ("home", None, "A piece that is home stays home."),
        ("b1", "b5", "A roll of 2 goes from B1 to B3, not to B5."),
        ("B1", "home", "Going home from B1 needs exactly 10."),
    ],
)
def test_an_illegal_move_says_why(source, target, reason):
    game = game_at(light="A3 A2 B1 B2 A7", dark="B4")
    game.throw(2)
    with pytest.raises(IllegalMoveError) as error:
        game.play(source, target)
    assert str(error.value) == reason
    assert game.roll == 2


def test_a_board_brings_its_route_and_a_route_its_board():
    assert rule_set("finkel", board="bridge").route.name == "bridge"
    assert rule_set("blitz", board="ur").route.name == "masters"
    assert rule_set("Finkel", route="aseb").board.name == "twenty-squares"


@pytest.mark.parametrize(
    ("changes", "cure"),
    [
        ({"name": "chess"}, "finkel, stellar"),
        ({"route": "ring"}, "bell, masters"),
        ({"board": "bridge", "route": "bell"}, "Use one of: bridge"),
        ({"pieces": 0}, "1 to 10"),
        ({"dice": 5}, "1 to 4"),
        ({"none_marked": 2}, "0, 4"),
        ({"opening": "youngest"}, "light, dark, roll-off, higher"),
        ({"entry": "last"}, "thrown, first"),
    ],
)
def test_house_rules_that_make_no_game_name_the_cure(changes, cure):
    with pytest.raises(RulesError, match=cure):
        rule_set(**changes)
