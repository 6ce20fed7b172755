"""What the computer and the coach make of the open throw. The thinking itself is done elsewhere."""

from typing import NamedTuple

from ur_pi.game import Game, Move, Position
from ur_pi.table.events import Advice
from ur_pi.table.settings import TableSettings


class Question(NamedTuple):
    position: Position
    roll: int


class Counsel:
    """Lasts for one throw. `choice` is one that the computer has made already."""

    def __init__(self, game: Game, settings: TableSettings, choice: str | None = None) -> None:
        self._moves = game.moves
        self._about = None if game.roll is None else Question(game.position, game.roll)
        self.computers_move = bool(game.moves) and game.turn is settings.computer
        self.coached = bool(game.moves) and game.turn in settings.coached and not self.computers_move
        self.choice: Move | None = None
        if self.computers_move:
            self.choice = self._only_move or self._move_from(choice)
        self.hint_wanted = False
        self._advice: Advice | None = None

    @property
    def thinking(self) -> bool:
        return self.computers_move and self.choice is None

    @property
    def allowed(self) -> tuple[Move, ...]:
        if not self.computers_move:
            return self._moves
        return (self.choice,) if self.choice else ()

    @property
    def question(self) -> Question | None:
        """The throw that still needs advice."""
        coach_waits = self.coached and self._advice is None and self._only_move is None
        return self._about if self.thinking or coach_waits else None

    @property
    def hint(self) -> Move | None:
        if not (self.coached and self.hint_wanted):
            return None
        return self._only_move or self._move_from(self._advice.best if self._advice else None)

    def take(self, advice: Advice) -> bool:
        """Say whether the advice was wanted. It may be for a throw that has been taken back."""
        if self.question is None or advice.about not in (None, self.question):
            return False
        if self.computers_move:
            self.choice = self._move_from(advice.choice)
        self._advice = advice
        return True

    def blunder(self, move: Move | None) -> float | None:
        """The chance of winning that a coached side's move gives away, if it is a blunder."""
        return self._advice.blunders.get(move.source) if move and self.coached and self._advice else None

    @property
    def _only_move(self) -> Move | None:
        return self._moves[0] if len(self._moves) == 1 else None

    def _move_from(self, source: str | None) -> Move | None:
        return next((move for move in self._moves if move.source == source), None)
