"""The mode after the winning move."""

from dataclasses import replace

from ur_pi.game import Side
from ur_pi.referee import INSISTENT
from ur_pi.table import sentences
from ur_pi.table.effects import Cue, Sound
from ur_pi.table.events import Complaint, Event, Squares, Throw, UndoPress
from ur_pi.table.mode import Answer, Leave, Rematch
from ur_pi.table.view import Phase, View

# The loser often throws before they notice, and the board may already be empty.
CELEBRATION_MS = 5000


class Victory:
    def __init__(self, beneath: View, winner: Side, closed: frozenset[str], now: int) -> None:
        self._closed = closed
        self._refusals = 0
        self._message = f"{winner.label} wins! For another game, clear the board and press Roll."
        self.view = beneath.covered(Phase.VICTORY, self._message, now)

    def step(self, event: Event, now: int) -> Answer:
        if isinstance(event, UndoPress):
            return [Leave(event)]
        if isinstance(event, Complaint):
            self.view = replace(self.view, message=f"{event.reason} {self._message}", refused_at=now)
            return [Sound(Cue.REFUSAL)]
        if isinstance(event, Squares):
            if event.closed != self._closed:
                self._refusals = 0
            self._closed = event.closed
            self._show_leftovers(wanted=bool(self.view.take_off))
        elif isinstance(event, Throw) and now - self.view.since >= CELEBRATION_MS:
            if not self._closed:
                return [Rematch()]
            self._refusals += 1
            self._show_leftovers(wanted=True)
            return [Sound(Cue.REFUSAL)]
        return []

    def _show_leftovers(self, wanted: bool) -> None:
        game = self.view.game
        sealed = game.rules.owners(game.position)
        owners = {square: sealed.get(square, game.turn) for square in self._closed}
        suspect = tuple(owners) if len(owners) == 1 and self._refusals >= INSISTENT else ()
        message = f"{self._message} {sentences.suspect(suspect)}".strip()
        self.view = replace(
            self.view, message=message, owners=owners, take_off=owners if wanted else {}, suspect=suspect
        )
