"""Small tables, and a slow, plain solver to hold them against."""

from itertools import combinations_with_replacement

import numpy as np

from ur_pi.game import Position, Side
from ur_pi.opponent.evaluator import odds
from ur_pi.opponent.solver.solve import solve
from ur_pi.opponent.tables import SolvedTable


def every_position(rules):
    """All that are unfinished, with either side due."""
    home = rules.route.home
    hands = [steps for steps in combinations_with_replacement(range(home + 1), rules.pieces) if steps[0] < home]
    positions = (Position(light, dark, turn) for light in hands for dark in hands for turn in Side)
    return [
        each for each in positions if len(rules.owners(each)) == sum(0 < at < home for at in each.light + each.dark)
    ]


def plainly_solved(rules):
    """Light's chance in every position, by value iteration on the rules engine's own moves, with no symmetry."""
    positions = every_position(rules)
    numbers = {position: number for number, position in enumerate(positions)}
    rolls = odds(rules.usual_dice)

    def outcomes(position, roll):
        after = [rules.after(position, move) for move in rules.moves(position, roll)]
        after = after or [position._replace(turn=position.turn.other)]
        places = [numbers.get(each, -1 if position.turn is Side.LIGHT else -2) for each in after]
        return (places * rules.pieces)[: rules.pieces]

    leads = np.array([[outcomes(each, roll) for each in positions] for roll in rolls]).transpose(2, 0, 1).copy()
    sign = np.array([1 if each.turn is Side.LIGHT else -1 for each in positions])
    light, change = np.array([0.5] * len(positions) + [0, 1]), 1
    while change > 1e-9:
        new = sign * np.einsum("r,rn->n", list(rolls.values()), (light[leads] * sign).max(0))
        change, light[:-2] = np.abs(new - light[:-2]).max(), new
    return dict(zip(positions, light[:-2], strict=True))


def solved(rules, folder):
    return SolvedTable(solve(rules, folder), rules, rules.pieces)


def flip_a_bit(path, offset):
    """In a new file, as a copy would, so that a mapped table keeps its values."""
    data = bytearray(path.read_bytes())
    data[offset] ^= 1
    path.unlink()
    path.write_bytes(data)
