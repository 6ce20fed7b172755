"""How the expectimax search judges its leaves under any rules: as a race with accidents.

A side's burden is what it still has to do, less what it threatens and blocks. The difference of the burdens, over
the spread that the dice and captures may still cause, gives a chance. The weights are a least-squares fit to solved
tables on five routes.
"""

from collections.abc import Sequence

import numpy as np

from ur_pi.game import Position, Rules
from ur_pi.opponent.evaluator import odds
from ur_pi.opponent.steps import Chances, Integers, as_steps

STEP, THREAT, BLOCK, BEING_DUE = 1.1, 1.1, 1.7, 2.7
DICE_SPREAD, CAPTURE_SPREAD = 15, 0.04


def turns_to_go(rules: Rules) -> Chances:
    """The turns that a lone piece needs from each step."""
    turns = np.zeros(rules.route.home + 1)
    for step in reversed(range(rules.route.home)):
        moving = 0.0
        for roll, chance in odds(rules.usual_dice).items():
            for move in rules.moves(Position((step,), (0,)), roll):
                moving += chance
                turns[step] += chance * (turns[move.target_step] - move.again)
        turns[step] = (1 + turns[step]) / moving
    return turns


class Race:
    def __init__(self, rules: Rules) -> None:
        self._home = home = rules.route.home
        self._turns = turns_to_go(rules)
        self._threat = np.zeros((home + 1, home + 1))
        """The steps that a piece on one step may expect to take from an opponent on another, with the next throw."""
        self._blocks = np.zeros(home + 1, bool)
        """The steps on which a piece is in the other side's way, and safe."""
        for step in range(home):
            for roll, chance in odds(rules.usual_dice).items():
                if rules.moves(Position((step,), (0,)), roll):
                    for at in range(home):
                        against = rules.moves(Position((step,), (at,)), roll)
                        self._blocks[at] |= not against
                        self._threat[step, at] += chance * at * any(each.capture for each in against)
        danger = np.flatnonzero(self._threat.any(0)).sum() / (home + 1)
        self._capture_spread = CAPTURE_SPREAD * danger**4

    def evaluate(self, positions: Sequence[Position]) -> Chances:
        mine, theirs = as_steps(positions)
        lead = self._burden(theirs, mine) - self._burden(mine, theirs) + BEING_DUE
        left = np.minimum((mine < self._home).sum(1), (theirs < self._home).sum(1))
        variance = (self._turns[mine] + self._turns[theirs]).sum(1) * (DICE_SPREAD + self._capture_spread * left)
        return np.asarray(1 / (1 + np.exp(-lead / np.sqrt(variance))))

    def _burden(self, mine: Integers, theirs: Integers) -> Chances:
        my, their = mine[:, :, None], theirs[:, None, :]
        # Of the pieces at start, only one can move.
        distinct = np.diff(mine, prepend=-1) > 0
        threat = (self._threat[my, their].sum(2) * distinct).sum(1)
        blocked = (self._blocks[my] & (their < my)).sum((1, 2))
        to_go = (self._turns[mine] + STEP * (self._home - mine)).sum(1)
        return np.asarray(to_go - THREAT * threat - BLOCK * blocked)
