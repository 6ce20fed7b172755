"""The mode of a board that is shutting down."""

from ur_pi.table.events import Complaint, Event
from ur_pi.table.mode import Answer, Leave
from ur_pi.table.view import Phase, View


class Goodbye:
    def __init__(self, beneath: View, now: int) -> None:
        message = "Shutting down. Wait 20 seconds after the lights go out before pulling the plug."
        self.view = beneath.covered(Phase.GOODBYE, message, now)

    def step(self, event: Event, now: int) -> Answer:
        return [Leave(event)] if isinstance(event, Complaint) else []
