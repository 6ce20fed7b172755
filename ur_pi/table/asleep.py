"""The mode of a board that nobody has touched for a while."""

from ur_pi.table.events import Event, Tick
from ur_pi.table.mode import Answer, Leave
from ur_pi.table.view import Phase, View


class Asleep:
    def __init__(self, beneath: View, now: int) -> None:
        message = "The board is asleep, with the game as it was. Touch a piece or press a button to wake it."
        self.view = beneath.covered(Phase.ASLEEP, message, now)

    def step(self, event: Event, now: int) -> Answer:
        # The event is not handed on, so a press that wakes the board does nothing else.
        return [] if isinstance(event, Tick) else [Leave()]
