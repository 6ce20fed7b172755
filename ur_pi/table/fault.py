"""The mode of a board whose switches cannot be read. The game waits beneath it."""

from ur_pi.table.events import Event, Recovery
from ur_pi.table.mode import Answer, Leave
from ur_pi.table.view import Phase, View


class Faulted:
    def __init__(self, beneath: View, reason: str, now: int) -> None:
        message = f"{reason} The game is kept, and goes on as soon as the fault clears."
        self.view = beneath.covered(Phase.FAULT, message, now)

    def step(self, event: Event, now: int) -> Answer:
        return [Leave()] if isinstance(event, Recovery) else []
