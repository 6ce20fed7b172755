"""What the daemon tells systemd: that it is ready, that it is alive, and how it is doing. See sd_notify(3)."""

import os
import socket
import time
from collections.abc import Callable
from contextlib import suppress

PLAYING, TROUBLED, NOT_PLAYING = "Playing.", "Playing, with a warning.", "Not playing."
"""How the status line begins."""
_BEAT_SECONDS = 1.0


class Notifier:
    def __init__(self, address: str, watchdog_us: int = 0, clock: Callable[[], float] = time.monotonic) -> None:
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._socket = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self._socket.setblocking(False)
        self._period = min(_BEAT_SECONDS, watchdog_us / 4e6 or _BEAT_SECONDS)
        self._clock = clock
        self._due = clock()
        self._ready = False

    @classmethod
    def from_environment(cls) -> "Notifier | None":
        """None unless systemd is waiting to hear from this process."""
        # Taken out, so that no child process answers for the daemon.
        address = os.environ.pop("NOTIFY_SOCKET", "")
        return cls(address, int(os.environ.get("WATCHDOG_USEC") or 0)) if address else None

    def beat(self, status: Callable[[], str]) -> None:
        """Call after each scan, and from no other thread: a loop that hangs then starves the watchdog."""
        if (now := self._clock()) < self._due:
            return
        self._due = now + self._period
        fields = ["WATCHDOG=1", f"STATUS={' '.join(status().split()):.1000}", *([] if self._ready else ["READY=1"])]
        # If systemd is too busy to listen, the next beat will do.
        with suppress(OSError):
            self._send(*fields)
            self._ready = True

    def close(self) -> None:
        with self._socket, suppress(OSError):
            self._send("STOPPING=1", "STATUS=")

    def _send(self, *fields: str) -> None:
        self._socket.sendto("\n".join(fields).encode(errors="replace"), self._address)
