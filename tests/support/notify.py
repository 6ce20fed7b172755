"""systemd's end of a notify socket."""

import socket
import tempfile
from contextlib import contextmanager


class Listener:
    def __init__(self, listening):
        self._socket, self.address = listening, listening.getsockname()

    def hear(self, seconds=60):
        """The fields of the next message, or None after so long a silence."""
        self._socket.settimeout(seconds)
        try:
            return dict(line.split("=", 1) for line in self._socket.recv(4096).decode().splitlines())
        except (TimeoutError, BlockingIOError):
            return None

    def drain(self):
        return list(iter(lambda: self.hear(0), None))

    def status_with(self, words):
        for _ in range(1000):
            if words in (status := self.hear()["STATUS"]):
                return status
        raise AssertionError(f"The status is still: {status}")


@contextmanager
def notify_socket():
    # pytest's own folders can be too long for a socket's address.
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listening:
        listening.bind(f"{folder}/notify")
        yield Listener(listening)
