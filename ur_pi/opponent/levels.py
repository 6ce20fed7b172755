"""The five levels. They err as people do: they overlook a piece, misjudge close calls, and fall for what glitters."""

from random import Random
from typing import NamedTuple

from ur_pi.game import Move
from ur_pi.opponent.answers import Ranking


class Level(NamedTuple):
    number: int
    name: str
    overlooks: float
    """The chance of not seeing a move at all."""
    blur: float
    """The typical error in judging a move, as a chance of winning."""
    greed: float
    """How much too good a tempting move looks."""

    def choose(self, moves: Ranking, seed: int) -> Move:
        random = Random(seed)
        seen = [each for each in moves if random.random() >= self.overlooks] or [random.choice(moves)]
        return max(seen, key=lambda each: each[1] + self.greed * _glitter(each[0]) + random.gauss(0, self.blur))[0]


def _glitter(move: Move) -> float:
    return move.capture + 0.7 * move.goes_home + 0.5 * move.again


LEVELS = (
    Level(1, "Beginner", 0.6, 0.1, 0.05),
    Level(2, "Casual", 0.2, 0.04, 0.04),
    Level(3, "Regular", 0.05, 0.02, 0.03),
    Level(4, "Expert", 0.0, 0.008, 0.01),
    Level(5, "Master", 0.0, 0.0, 0.0),
)
