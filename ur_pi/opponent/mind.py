"""Answers questions with the best judge that there is for the rules."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from ur_pi.game import Dice, Game, Position, Rules
from ur_pi.opponent.answers import Advice, Chance
from ur_pi.opponent.judge import Judge
from ur_pi.opponent.levels import LEVELS
from ur_pi.opponent.review import Review, review
from ur_pi.opponent.search import search


class Mind:
    def __init__(self, data_dir: Path, *, patient: bool = True) -> None:
        self._review: Iterator[Review | None] = iter(())

    def judge(self, rules: Rules) -> tuple[Judge, str]:
        return _built_in(rules), ""

    def advise(self, rules: Rules, position: Position, roll: int, level: int, seed: int) -> Advice:
        judge, notice = self.judge(rules)
        moves = judge.rank(position, roll)
        if not moves:
            raise ValueError(f"A roll of {roll} leaves no move to choose.")
        if not 1 <= level <= len(LEVELS):
            raise ValueError(f"The levels are 1 to {len(LEVELS)}, not {level}.")
        return Advice(moves, LEVELS[level - 1].choose(moves, seed), judge.source, notice)

    def chance(self, rules: Rules, position: Position, roll: int | None, dice: Dice | None) -> Chance:
        judge, _ = self.judge(rules)
        return Chance(judge.light(position, roll, dice), judge.source)

    def review(self, game: Game) -> Review | None:
        """Begin a review. While the answer is None, `go_on` does another turn of it."""
        judge, notice = self.judge(game.rules)
        self._review = review(judge, game, notice)
        return self.go_on()

    def go_on(self) -> Review | None:
        return next(self._review)


@lru_cache(maxsize=8)
def _built_in(rules: Rules) -> Judge:
    return search(rules)
