"""PyPI's royalur is an independent implementation, played in step with ours."""

from itertools import product
from random import Random

import pytest
import royalur

from ur_pi.game import Game, rule_set

THROWS_A_CASE = 5_100


def their_game(rules):
    builder = royalur.Game.builder()
    builder = builder.aseb() if rules.route.name == "aseb" else builder.finkel()
    return (
        builder.paths(royalur.PathType[rules.route.name.upper()])
        .starting_piece_count(rules.pieces)
        .safe_rosettes(rules.safe_rosettes)
        .captures_grant_extra_rolls(rules.again_on_capture)
        .build()
    )


def in_our_words(move):
    source = str(move.source) if move.source else "start"
    return source, str(move.dest) if move.dest else "home", move.is_capture()


# 5 routes x 4 kinds of rules x 5,100: over 100,000 throws.
@pytest.mark.parametrize("route", ["bell", "masters", "skiriuk", "murray", "aseb"])
@pytest.mark.parametrize(("safe", "again"), list(product([True, False], repeat=2)))
def test_legal_moves_turns_and_winners_agree(route, safe, again):
    rules = rule_set(route=route, safe_rosettes=safe, again_on_capture=again, pieces=5 if again else 7)
    random, throws = Random(f"{route} {safe} {again}"), 0
    while throws < THROWS_A_CASE:
        ours, theirs = Game(rules), their_game(rules)
        while not ours.winner:
            assert theirs.get_turn().name.lower() == ours.turn
            roll, throws = random.randrange(5), throws + 1
            theirs.roll_dice(roll)
            available = theirs.find_available_moves() if theirs.is_waiting_for_move() else []
            expected = {in_our_words(move): move for move in available}
            moves = {(move.source, move.target, move.capture): move for move in ours.throw(roll)}
            assert moves.keys() == expected.keys()
            if moves:
                choice = random.choice(sorted(moves))
                ours.play(moves[choice])
                theirs.make_move(expected[choice])
        assert theirs.get_winner().name.lower() == ours.winner
