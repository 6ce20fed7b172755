"""The networks' own quick moves, held against the game's."""

import numpy as np
import pytest

from tests.support.games import random_game
from tests.support.variants import each_house_rule
from ur_pi.game import rule_set
from ur_pi.opponent.packed import PackedRules, pack
from ur_pi.opponent.steps import as_steps


@pytest.mark.parametrize("name", ["finkel", "blitz", "aseb", "bridge"])
def test_every_throw_leads_where_the_game_says_under_each_house_rule(name):
    usual = rule_set(name, safe_rosettes=True, blocked="skip")
    home = usual.route.home
    for (key, value), rules in each_house_rule(usual).items():
        if key in ("route", "opening") or (key == "pieces" and value < 10):
            continue
        packed = PackedRules([rules])
        for position in [turn.before for turn in random_game(rules, steps=300).turns[::5]]:
            throws = packed.throws(pack(*as_steps([position]), home), np.zeros(1, np.int64))
            for roll in filter(None, rules.usual_dice.rolls):
                legal = throws.legal[:, roll - 1]
                found = zip(throws.after[legal, roll - 1], throws.again[legal, roll - 1], strict=True)
                moves = rules.moves(position, roll)
                meant = {(pack(*as_steps([rules.after(position, move)]), home)[0], move.again) for move in moves}
                assert set(found) == meant, (key, value, position, roll)
