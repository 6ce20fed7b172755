"""Faults of storage that need neither root nor file modes."""

import errno
import os
import sqlite3
import threading
import time
from random import Random

from filelock import FileLock

_ERRORS = {
    "full": (sqlite3.SQLITE_FULL, "database or disk is full", errno.ENOSPC),
    "read-only": (sqlite3.SQLITE_READONLY, "attempt to write a readonly database", errno.EROFS),
}


class Disk:
    """Stands between the archive and SQLite, and between it and its lock. `fault` is "full", "read-only" or None.

    The files that `unreadable` names can be neither opened nor used, and those in `only` alone have the `fault`.
    """

    def __init__(self, monkeypatch):
        self.fault = None
        self.only = self.unreadable = ()
        self.answers = threading.Event()
        """While it is clear, every statement hangs."""
        self.answers.set()
        self.hanging = threading.Event()
        disk, connect = self, sqlite3.connect

        class Connection(sqlite3.Connection):
            def __init__(self, address, *given, **named):
                self.name = str(address).partition("?")[0].rpartition("/")[2]
                if self.name in disk.unreadable:
                    raise _error(sqlite3.SQLITE_CANTOPEN, "unable to open database file")
                super().__init__(address, *given, **named)

            def execute(self, statement, *values):
                if not disk.answers.is_set():
                    disk.hanging.set()
                    disk.answers.wait()
                if self.name in disk.unreadable:
                    raise _error(sqlite3.SQLITE_IOERR, "disk I/O error")
                if disk.fault and statement.split()[0] == "INSERT" and (self.name in disk.only or not disk.only):
                    raise _error(*_ERRORS[disk.fault][:2])
                return super().execute(statement, *values)

        def acquire(lock, **options):
            if disk.fault and not disk.only:
                raise OSError(_ERRORS[disk.fault][2], os.strerror(_ERRORS[disk.fault][2]))
            return real_acquire(lock, **options)

        real_acquire = FileLock.acquire
        monkeypatch.setattr(sqlite3, "connect", lambda *given, **named: connect(*given, **named, factory=Connection))
        monkeypatch.setattr(FileLock, "acquire", acquire)


def _error(code, words):
    error = sqlite3.OperationalError(words)
    error.sqlite_errorcode = code
    return error


def until(condition):
    """Waits for what another thread or process does in its own time."""
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.01)


def cut_in_half(path):
    os.truncate(path, path.stat().st_size // 2)


def empty(path):
    os.truncate(path, 0)


def overwrite(path):
    path.write_bytes(Random(0).randbytes(path.stat().st_size))


def spoil(path, at, size):
    """As bad sectors do."""
    with path.open("r+b") as file:
        file.seek(at)
        file.write(bytes(size))


def zero(path):
    path.write_bytes(bytes(path.stat().st_size))


DAMAGES = {"truncated": cut_in_half, "emptied": empty, "overwritten": overwrite, "zeroed": zero}
