"""The mode in which a phone waits to be allowed to take part."""

from ur_pi.messages import Phrase
from ur_pi.table.effects import Cue, PairingAllowed, Sound
from ur_pi.table.events import Event, MenuPress, PairRequest, Squares, Throw, Tick, UndoPress
from ur_pi.table.modes.mode import Answer, Enter, Leave, Mode, Overlay
from ur_pi.table.settings import TableSettings
from ur_pi.table.view import Phase

PHONE_ASKS = Phrase("phone-asks", "A phone asks to take part. Press Menu on the board to allow it, or Undo to refuse.")


class Pairing(Overlay):
    """Menu says yes, because play never needs it: people who play on let nobody in, and lose no throw."""

    patience_ms = 30_000

    @classmethod
    def open(cls, event: Event, top: Mode, settings: TableSettings, now: int) -> Answer:
        if isinstance(event, PairRequest) and (not isinstance(top, Overlay) or top.view.phase is Phase.ASLEEP):
            return [Enter(cls(top.view.covered(Phase.PAIRING, PHONE_ASKS(), now))), Sound(Cue.AGAIN)]
        return []

    def step(self, event: Event, now: int) -> Answer:
        if isinstance(event, MenuPress):
            return [PairingAllowed(), Sound(Cue.AGAIN), Leave()]
        if isinstance(event, Throw):
            return [Leave(event)]
        if isinstance(event, UndoPress | Squares) or (isinstance(event, Tick) and self.out_of_patience(now)):
            return [Leave()]
        return []
