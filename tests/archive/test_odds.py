import pytest

from tests.support.games import random_game
from ur_pi.archive.odds import dice_odds
from ur_pi.game import Game, Side


def thrown(rules, *rolls):
    game = Game(rules)
    for roll in rolls:
        if game.moves:
            game.play(game.moves[0])
        game.throw(roll)
    return dice_odds(game)


def test_passes_and_the_open_throw_count():
    light = thrown("finkel", 0, 1, 3, 2, 0, 0, 1)[Side.LIGHT]
    assert (light.throws, light.counts, light.expected) == (4, (2, 1, 0, 1, 0), (0.25, 1, 1.5, 1, 0.25))
    assert (light.average, light.fair_average, light.spread) == (1, 2, 0.5)


def test_three_dice_count_none_marked_as_four():
    light = thrown("masters", 1)[Side.LIGHT]
    assert (light.expected, light.fair_average) == ((0, 3 / 8, 3 / 8, 1 / 8, 1 / 8), 2)


def test_a_roll_off_has_four_dice_and_the_first_turn_two():
    odds = thrown("stellar", 1, 3, 2)
    assert (odds[Side.LIGHT].throws, odds[Side.LIGHT].fair_average) == (1, 2)
    assert (odds[Side.DARK].counts, odds[Side.DARK].fair_average) == ((0, 0, 1, 1, 0), 1.5)


def test_a_side_that_has_not_thrown_has_no_odds():
    assert thrown("finkel")[Side.DARK].average == 0


def test_fair_dice_are_within_the_spread_two_times_in_three():
    odds = [each for seed in range(200) for each in dice_odds(random_game(seed=seed, steps=100)).values()]
    within = sum(abs(each.average - each.fair_average) <= each.spread for each in odds) / len(odds)
    assert within == pytest.approx(0.68, abs=0.08)
