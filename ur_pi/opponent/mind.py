"""Answers questions with the best judge that there is: a solved table, else a network, else the search."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from random import Random

from ur_pi.game import Dice, Game, Position, Rules, Side
from ur_pi.opponent.answers import Advice, Chance
from ur_pi.opponent.judge import Judge
from ur_pi.opponent.levels import LEVELS
from ur_pi.opponent.network import load, network_path
from ur_pi.opponent.review import Review, review
from ur_pi.opponent.search import Race
from ur_pi.opponent.tables import Tables

NETWORK_DEPTH = 1
SEARCH_DEPTH = 2


class Mind:
    def __init__(self, data_dir: Path, *, patient: bool = True) -> None:
        """Unless `patient`, it answers without a table that is still being checked."""
        self._tables = Tables(data_dir, patient=patient)
        self._review: Iterator[Review | None] = iter(())

    def judge(self, rules: Rules, position: Position) -> tuple[Judge, str]:
        """The best judge of a position and all that follow it, and why any table for them is not in use."""
        rules = _known(rules)
        # Pieces that both sides have brought home change nothing, so a smaller game's table or network will do.
        pieces = max(1, rules.pieces - min(position.steps(side).count(rules.route.home) for side in Side))
        table, notice = self._tables.find(rules, pieces)
        return Judge(rules, "table", table.evaluate) if table else built_in(rules, pieces), notice

    def advise(self, rules: Rules, position: Position, roll: int, level: int, seed: int) -> Advice:
        if not 1 <= level <= len(LEVELS):
            raise ValueError(f"The levels are 1 to {len(LEVELS)}, not {level}.")
        judge, notice = self.judge(rules, position)
        moves = judge.rank(position, roll)
        if not moves:
            raise ValueError(f"A roll of {roll} leaves no move to choose.")
        return Advice(moves, LEVELS[level - 1].choose(moves, Random(seed)), judge.source, notice)

    def chance(self, rules: Rules, position: Position, roll: int | None, dice: Dice | None) -> Chance:
        judge, _ = self.judge(rules, position)
        return Chance(judge.light(position, roll, dice), judge.source)

    def review(self, game: Game) -> Review | None:
        """Begin a review. While the answer is None, `go_on` does another turn of it."""
        judge, notice = self.judge(game.rules, game.start or game.rules.start())
        self._review = review(judge, game, notice)
        return self.go_on()

    def go_on(self) -> Review | None:
        return next(self._review)


@lru_cache(maxsize=16)
def built_in(rules: Rules, pieces: int) -> Judge:
    """The judge that needs no table, with up to so many pieces a side not yet home."""
    path = network_path(rules)
    if path.exists() and pieces <= (network := load(path, rules)).pieces:
        return Judge(rules, "network", network.evaluate, NETWORK_DEPTH)
    return searching(rules)


def searching(rules: Rules) -> Judge:
    return Judge(rules, "search", Race(rules).evaluate, SEARCH_DEPTH)


@lru_cache(maxsize=8)
def _known(rules: Rules) -> Rules:
    """Equal rules that were seen before, and so have their moves worked out already."""
    return rules
