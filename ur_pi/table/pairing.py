"""The mode in which a phone waits for leave to take part."""

from ur_pi.table.effects import Cue, Paired, Sound
from ur_pi.table.events import Event, MenuPress, Squares, Throw, Tick, UndoPress
from ur_pi.table.mode import Answer, Leave
from ur_pi.table.view import Phase, View

PATIENCE_MS = 30_000


class Pairing:
    """Menu says yes, because play never needs it: people who play on let nobody in, and lose no throw."""

    def __init__(self, beneath: View, now: int) -> None:
        message = "A phone asks to take part. Press Menu on the board to allow it, or Undo to refuse."
        self.view = beneath.covered(Phase.PAIRING, message, now)

    def step(self, event: Event, now: int) -> Answer:
        if isinstance(event, MenuPress):
            return [Paired(), Sound(Cue.AGAIN), Leave()]
        if isinstance(event, Throw):
            return [Leave(event)]
        if isinstance(event, UndoPress | Squares) or (isinstance(event, Tick) and now - self.view.since >= PATIENCE_MS):
            return [Leave()]
        return []
