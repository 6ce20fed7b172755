"""The mode in which every light is tried."""

from ur_pi.table.events import Event, Press
from ur_pi.table.mode import Answer, Leave
from ur_pi.table.view import Phase, View

LAMPS_MS = 15_000


class Lamps:
    def __init__(self, beneath: View, now: int) -> None:
        message = "Testing the lights: all red, all green, all blue, then each by itself. Any button ends it."
        self.view = beneath.covered(Phase.LAMPS, message, now)

    def step(self, event: Event, now: int) -> Answer:
        return [Leave()] if isinstance(event, Press) or now - self.view.since >= LAMPS_MS else []
