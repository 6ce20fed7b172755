"""The mode after the winning move."""

from dataclasses import replace

from ur_pi.game import Side
from ur_pi.game.words import side_name
from ur_pi.messages import Phrase, as_message
from ur_pi.referee import INSISTENT
from ur_pi.table.effects import Cue, Sound
from ur_pi.table.events import Complaint, Event, HintPress, Squares, Throw, UndoPress
from ur_pi.table.modes.mode import Answer, Leave, Mode, Rematch
from ur_pi.table.settings import Button
from ur_pi.table.view import Phase, View
from ur_pi.table.words import prompts

WINS = Phrase("victory", "{side} wins! For another game, clear the board and press Roll.")
RESIGNED = Phrase("victory-resigned", "{side} has resigned.")
GAME_OVER = Phrase("victory-no-hint", "There is no move left to give a hint for.")
TOO_SOON = Phrase("victory-too-soon", "That was too soon after the win: wait a few seconds.")
# The loser often throws before they notice, and the board may already be empty.
CELEBRATION_MS = 5000


class Victory(Mode):
    def __init__(
        self, beneath: View, winner: Side, closed: frozenset[str], now: int, buttons: tuple[Button, ...]
    ) -> None:
        self._closed = closed
        self._buttons = buttons
        self._refusals = 0
        wins = WINS(side=side_name(winner))
        self._wins = (RESIGNED(side=side_name(winner.other)), wins) if beneath.game.resigned else (wins,)
        self._view = replace(beneath.covered(Phase.VICTORY, wins, now), messages=self._wins)

    @property
    def view(self) -> View:
        return self._view

    def step(self, event: Event, now: int) -> Answer:
        if isinstance(event, UndoPress):
            return [Leave(event)]
        if isinstance(event, HintPress):
            event = Complaint(GAME_OVER())
        if isinstance(event, Complaint):
            self._view = replace(self._view, messages=(as_message(event.reason), *self._wins), refused_at=now)
            return [Sound(Cue.REFUSAL)]
        if isinstance(event, Squares):
            if event.closed != self._closed:
                self._refusals = 0
            self._closed = event.closed
            self._show_leftovers(wanted=bool(self._view.take_off))
        elif isinstance(event, Throw) and now - self._view.since < CELEBRATION_MS:
            # With no sound, which would cut the fanfare short.
            self._view = replace(self._view, messages=(*self._wins, TOO_SOON()), refused_at=now)
        elif isinstance(event, Throw):
            if not self._closed:
                return [Rematch()]
            self._refusals += 1
            self._show_leftovers(wanted=True)
            return [Sound(Cue.REFUSAL)]
        return []

    def _show_leftovers(self, wanted: bool) -> None:
        game = self._view.game
        sealed = game.rules.owners(game.position)
        owners = {square: sealed.get(square, game.turn) for square in self._closed}
        suspect = tuple(owners) if len(owners) == 1 and self._refusals >= INSISTENT else ()
        messages = (*self._wins, *prompts.suspect(suspect, self._buttons))
        self._view = replace(
            self._view, messages=messages, owners=owners, take_off=owners if wanted else {}, suspect=suspect
        )
