"""The evaluator for other programs: one call, answered in the caller's thread."""

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from ur_pi.game import Game
from ur_pi.opponent.answers import Ranking, Source

if TYPE_CHECKING:
    from ur_pi.opponent.analyser import Analyser


class Evaluation(Struct, frozen=True):
    light: float
    """Light's chance of winning, if both sides play their best from here."""
    moves: Ranking
    """Those of the open throw, best first, each with the mover's chance after it."""
    source: Source
    notice: str
    """Why a solved table that is there is not in use."""


def evaluate(game: Game, data_dir: Path | str | None = None) -> Evaluation:
    """Judges a game as it stands. It is exact if `data_dir` has a solved table that covers it."""
    from ur_pi.opponent.evaluator import for_side

    evaluator, notice = _analyser(None if data_dir is None else Path(data_dir)).evaluator(game.rules, game.position)
    moves = evaluator.rank(game.position, game.roll) if game.roll and not game.winner else ()
    if game.winner:
        light = for_side(game.winner, 1.0)
    elif moves:
        light = for_side(game.turn, moves[0][1])
    else:
        light = 0.5 if game.in_roll_off else evaluator.light(game.position, dice=game.dice)
    return Evaluation(light, moves, evaluator.source, str(notice or ""))


@lru_cache(maxsize=4)
def _analyser(data_dir: Path | None) -> "Analyser":
    """Kept, because it checks each table whole before the first use."""
    from ur_pi.opponent.analyser import Analyser

    return Analyser(data_dir)
