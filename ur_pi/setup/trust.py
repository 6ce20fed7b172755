"""Who may take charge of a board that has no known button to pair with.

A board that has never been set up trusts the first device that asks, for a short time after it is switched on. A secret
on the card replaces that, and works at any time: whoever holds the card owns the board.
"""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from ur_pi.errors import UserError
from ur_pi.service import pins
from ur_pi.setup.card import NAME, Card, read_card

OPEN_SECONDS = 600
REST_SECONDS = 3
"""After a wrong secret, so that guessing is slow."""

Claim = Literal["open", "secret", "late", "owned"]
_REFUSALS = {
    "late": "The board has been on too long to trust a new device. Switch it off and on, and try again.",
    "owned": f"This board has an owner. If that is you, put a secret in {NAME} on its card.",
}


class Trust:
    def __init__(self, simulated: bool = False, clock: Callable[[], float] = time.monotonic) -> None:
        self._simulated = simulated
        self._clock = clock
        self._since = clock() if simulated else _first_start(clock())
        self._rested_at = 0.0

    def claim(self, unowned: bool) -> Claim:
        """How a device could take charge now. A card that cannot be read raises a UserError, and lets nobody in."""
        if self._card().secret:
            return "secret"
        if not unowned:
            return "owned"
        return "open" if self._clock() - self._since < OPEN_SECONDS else "late"

    def admit(self, unowned: bool, given: str) -> None:
        """Raises a UserError unless the device that gave this secret, or none, may take charge."""
        if (claim := self.claim(unowned)) in _REFUSALS:
            raise UserError(_REFUSALS[claim])
        if claim == "open":
            return
        if self._clock() < self._rested_at:
            raise UserError(f"A wrong secret was given just now. Wait {REST_SECONDS} seconds, and try again.")
        secret = self._card().secret
        if not (secret and secrets.compare_digest(given.strip().encode(errors="replace"), secret.encode())):
            self._rested_at = self._clock() + REST_SECONDS
            raise UserError(f"That is not the secret in {NAME} on the card. Capitals matter.")

    def _card(self) -> Card:
        return Card() if self._simulated else read_card()


def _first_start(now: float) -> float:
    """Since the Pi was switched on, which empties the folder. A restart by the watchdog must not open the board."""
    note = pins.RUNTIME_DIRECTORY / "first-start"
    with suppress(OSError, ValueError):
        return min(now, float(note.read_text()))
    with suppress(OSError):
        note.write_text(str(now))
    return now
