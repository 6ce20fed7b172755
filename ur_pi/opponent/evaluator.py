"""Ranks moves and gives the chance of winning, by looking a few throws ahead (expectimax)."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from math import comb
from typing import SupportsFloat

from ur_pi.game import Dice, Position, Rules, Side
from ur_pi.opponent.answers import Ranking, Source

Evaluate = Callable[[Sequence[Position]], Iterable[SupportsFloat]]
"""For each unfinished position, the chance of the side that is due to throw."""


@cache
def odds(dice: Dice) -> dict[int, float]:
    """The chance of each roll."""
    chances = dict.fromkeys(dice.rolls, 0.0)
    for marks in range(dice.count + 1):
        chances[marks or dice.none_marked] += comb(dice.count, marks) / 2**dice.count
    return chances


def for_side(side: Side, chance: float, of: Side = Side.LIGHT) -> float:
    """`side`'s chance, given the chance `of` either side."""
    return chance if side is of else 1 - chance


@dataclass(frozen=True)
class Evaluator:
    rules: Rules
    source: Source
    evaluate: Evaluate
    depth: int = 0
    """How many throws it looks ahead before it evaluates."""
    second_look: Evaluate | None = None
    """Slower and better than `evaluate`. It decides between the moves that are nearly the best."""
    close_call: float = 0.0
    """How nearly, as a chance of winning."""

    def rank(self, position: Position, roll: int) -> Ranking:
        moves = self.rules.moves(position, roll)
        outcomes = [self.rules.after(position, move) for move in moves]
        light = self._light(outcomes, self.depth)
        if self.second_look and len(moves) > 1:
            best = _best(position, outcomes, light)
            close = [after for after in outcomes if abs(light[after] - best) <= self.close_call]
            if len(close) > 1:
                light |= replace(self, evaluate=self.second_look)._light(close, 0)
        ranked = [(move, for_side(move.side, light[after])) for move, after in zip(moves, outcomes, strict=True)]
        # Among equals, as when the game is as good as over, the foremost piece moves.
        return tuple(sorted(ranked, key=lambda each: (-each[1], -each[0].source_step)))

    def light(self, position: Position, roll: int | None = None, dice: Dice | None = None) -> float:
        """Light's chance once `roll` is thrown, or before a throw of `dice` (by default, the usual ones)."""
        if roll is not None:
            outcomes = self._outcomes(position, roll)
            return _best(position, outcomes, self._light(outcomes, self.depth))
        if dice is None or dice == self.rules.usual_dice:
            return self._light([position], self.depth)[position]
        return sum(chance * self.light(position, each) for each, chance in odds(dice).items())

    def _outcomes(self, position: Position, roll: int) -> list[Position]:
        after = [self.rules.after(position, move) for move in self.rules.moves(position, roll)]
        return after or [Position(position.light, position.dark, position.turn.other)]

    def _light(self, positions: Sequence[Position], depth: int) -> dict[Position, float]:
        """Light's chances. It goes breadth first, so that all the leaves are evaluated together, each of them once."""
        light, playing = {}, []
        for position in dict.fromkeys(positions):
            if winner := self.rules.winner(position):
                light[position] = float(winner is Side.LIGHT)
            else:
                playing.append(position)
        if not playing:
            return light
        if not depth:
            for position, chance in zip(playing, self.evaluate(playing), strict=True):
                light[position] = for_side(Side.LIGHT, float(chance), position.turn)
            return light
        rolls = odds(self.rules.usual_dice).items()
        throws = [(each, chance, self._outcomes(each, roll)) for each in playing for roll, chance in rolls]
        ahead = self._light([after for _, _, outcomes in throws for after in outcomes], depth - 1)
        for position, chance, outcomes in throws:
            light[position] = light.get(position, 0.0) + chance * _best(position, outcomes, ahead)
        return light


def _best(position: Position, outcomes: list[Position], light: dict[Position, float]) -> float:
    return (max if position.turn is Side.LIGHT else min)([light[after] for after in outcomes])
