"""The mode after the winning move."""

from dataclasses import replace

from ur_pi.game import Side
from ur_pi.table.effects import Cue, Sound
from ur_pi.table.events import Event, Squares, Throw, UndoPress
from ur_pi.table.mode import Answer, Leave, Rematch
from ur_pi.table.view import Phase, View

# The loser often throws before they notice, and the board may already be empty.
CELEBRATION_MS = 5000


class Victory:
    def __init__(self, beneath: View, winner: Side, closed: frozenset[str], now: int) -> None:
        self._closed = closed
        message = f"{winner.label} wins! For another game, clear the board and press Roll."
        self.view = View(beneath.game, Phase.VICTORY, message, beneath.owners, since=now)

    def step(self, event: Event, now: int) -> Answer:
        if isinstance(event, UndoPress):
            return [Leave(event)]
        if isinstance(event, Squares):
            self._closed = event.closed
            self._show_leftovers(wanted=bool(self.view.take_off))
        elif isinstance(event, Throw) and now - self.view.since >= CELEBRATION_MS:
            if not self._closed:
                return [Rematch()]
            self._show_leftovers(wanted=True)
            return [Sound(Cue.REFUSAL)]
        return []

    def _show_leftovers(self, wanted: bool) -> None:
        game = self.view.game
        sealed = game.rules.owners(game.position)
        owners = {square: sealed.get(square, game.turn) for square in self._closed}
        self.view = replace(self.view, owners=owners, take_off=owners if wanted else {})
