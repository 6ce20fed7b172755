from random import Random

import pytest

from tests.support.games import random_game
from tests.support.positions import game_at
from tests.support.strength import play
from ur_pi.game import Game, Side, rule_set
from ur_pi.opponent import BLUNDER, Thinker

SHORT = rule_set(pieces=3)


@pytest.fixture
def exact(three_pieces):
    return Thinker(three_pieces.path.parents[1], inline=True)


@pytest.mark.parametrize("rules", [SHORT, rule_set("stellar"), rule_set("blitz", pieces=2)])
@pytest.mark.parametrize("steps", [0, 1, 30, 10_000])
def test_luck_and_skill_add_up_to_the_result(exact, rules, steps):
    game = random_game(rules, steps=steps)
    review = exact.review(game).result()
    assert review.start + review.luck + review.skill == pytest.approx(review.end)
    assert [(turn.side, turn.roll) for turn in review.turns] == [turn[:2] for turn in game.turns]
    assert all(0 <= turn.light <= 1 and turn.loss >= 0 for turn in review.turns)
    if game.winner:
        assert review.end == (game.winner is Side.LIGHT)


def test_a_perfect_player_gives_nothing_away_and_the_costliest_moves_are_the_others(exact):
    def perfect(game):
        return exact.advise(game.rules, game.position, game.roll, 5, 0).result().choice

    review = exact.review(play(SHORT, {Side.LIGHT: lambda game: game.moves[0], Side.DARK: perfect}, Random(1))).result()
    assert (review.dark.loss, review.dark.best_moves) == (0, review.dark.decisions)
    assert review.skill == -review.light.loss < 0
    assert [turn.loss for turn in review.costliest] == sorted((turn.loss for turn in review.turns), reverse=True)[:5]
    assert review.light.blunders == sum(turn.loss >= BLUNDER for turn in review.turns) > 0


def test_a_missed_capture_is_shown_beside_it(exact):
    game = game_at(SHORT, light="B6 home", dark="B8 home home")
    game.throw(2)
    game.play("start")
    (turn,) = exact.review(game).result().costliest
    assert (turn.played.source, turn.best.source, turn.best.capture, turn.blunder) == ("start", "B6", True, True)
    assert turn.loss == turn.best.win - turn.played.win


def test_luck_is_nothing_on_average(exact):
    luck = 0
    for roll, sixteenths in enumerate([1, 4, 6, 4, 1]):
        game = game_at(SHORT, light="B1 B4", dark="B3 C1", turn="dark")
        if moves := game.throw(roll):
            game.play(moves[0])
        luck += exact.review(game).result().dark.luck * sixteenths / 16
    assert luck == pytest.approx(0, abs=2e-5)


def test_a_game_with_a_roll_off_starts_even(exact):
    assert exact.review(Game("stellar")).result().start == 0.5
