"""The opponent for any rules: an expectimax search that judges its leaves as a race."""

from collections.abc import Sequence
from math import exp, sqrt

from ur_pi.game import Position, Rules
from ur_pi.opponent.judge import Judge

DEPTH = 2


def search(rules: Rules) -> Judge:
    finish = rules.pieces * rules.route.home

    def evaluate(positions: Sequence[Position]) -> list[float]:
        chances = []
        for position in positions:
            mine, theirs = (finish - sum(position.steps(side)) for side in (position.turn, position.turn.other))
            chances.append(1 / (1 + exp(-0.8 * (theirs - mine + 1) / sqrt(mine + theirs))))
        return chances

    return Judge(rules, "search", evaluate, DEPTH)
