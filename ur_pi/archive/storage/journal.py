"""The daemon's side of the archive. The scan thread leaves its changes here, and a writer thread makes them durable."""

import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from ur_pi.archive.storage.database import DamageError, Database
from ur_pi.archive.storage.lock import FolderLock
from ur_pi.archive.storage.packing import Bookmark, pack
from ur_pi.archive.storage.queries import latest_unfinished, read_bookmark
from ur_pi.archive.storage.store import BACKUP, BOOKMARK_KEY, DATABASE, Change, Store, game_key, read
from ur_pi.archive.storage.writer import Writer
from ur_pi.archive.stored import StoredGame
from ur_pi.errors import UserError
from ur_pi.messages import Message, Phrase

START_SECONDS = 20.0
CHECK_AFTER_SECONDS = 2.0
"""Soon, because even reading touches the disk (access times, the log's index), and an idle board must not."""
MOST_UNSAVED = 2000
"""The games that wait in memory for the disk, at about 2 kB each."""

_NOT_SAVING = Phrase("not-saving", "Not saving: {reason}. Play goes on, and is saved once the disk works again.")
_NO_ANSWER = Phrase("disk-silent", "the disk does not answer")


class Journal:
    """Refuses, with a UserError, a folder that another daemon is using or that a newer release has written."""

    def __init__(self, data_dir: Path, *, threaded: bool = True, clock: Callable[[], float] = time.monotonic) -> None:
        self.current: StoredGame | None = None
        self.previous: StoredGame | None = None
        """The other unfinished game that was played or imported last."""
        self.remembered: dict[str, Any] = {}
        self._folder = data_dir
        self._lock = FolderLock(
            data_dir, f"Another ur-pi is using the games in {data_dir}. Stop that one, or give another --data-dir."
        )
        self._store = Store(data_dir, self._lock.take)
        self._guard = threading.Lock()
        """Over what both threads change. It is never held while the disk is asked."""
        self._bookmark = Bookmark()
        self._body = b""
        """The current game as it was last saved."""
        self._unsaved: dict[str, Change] = {}
        self._damage: list[DamageError] = []
        self._started = self._loaded = False
        self._stale = True
        """Whether `previous` must be looked up again."""
        self._checker = threading.Timer(CHECK_AFTER_SECONDS, self.check)
        self._checker.daemon = True
        self._writer = Writer(self._write, self._finish, clock, threaded)
        self._writer.ask()
        self._writer.wait(START_SECONDS)
        with self._guard:
            self._started = True
        if isinstance(refusal := self._writer.error, UserError):
            self.close()
            raise refusal
        if threaded:
            self._checker.start()

    @property
    def notice_message(self) -> Message | None:
        """What had to be mended, at the start or since."""
        return self._store.notice

    @property
    def notice(self) -> str:
        """`notice_message` in English, or empty."""
        return str(self.notice_message or "")

    @property
    def pending(self) -> bool:
        """Whether a write is worth waiting for: it is neither durable, nor failed, nor overdue."""
        return self._writer.pending

    @property
    def trouble_message(self) -> Message | None:
        """Why games are not being saved, while they are not."""
        if error := self._writer.error:
            return _NOT_SAVING(reason=(getattr(error, "strerror", None) or str(error) or repr(error)).rstrip("."))
        return _NOT_SAVING(reason=_NO_ANSWER()) if self._writer.overdue else None

    @property
    def trouble(self) -> str:
        """`trouble_message` in English, or empty."""
        return str(self.trouble_message or "")

    def save(self, stored: StoredGame) -> None:
        """Also makes it the current game."""
        body = pack(stored)
        with self._guard:
            if body == self._body:
                return
            old, self._body = self.current, body
            self.current = replace(stored, game=stored.game.copy())
            switched = old is None or old.key != stored.key
            if switched:
                self._stale = True
                # The disk may be out of order, and the game that was left must be on offer all the same.
                if old and self._has_row and not old.game.winner:
                    self.previous = old
                elif self.previous and self.previous.key == stored.key:
                    self.previous = None
            # A game keeps its row if its only throw is taken back.
            listed = stored.game.begun or stored.number is not None or (not switched and self._has_row)
            if listed:
                self._queue(Change(game_key(stored.key), body, unfinished=not stored.game.winner))
            if switched or not self._has_row:
                self._bookmark.current, self._bookmark.unbegun = stored.key, None if listed else body.decode()
                self._queue_bookmark()
        self._writer.ask()

    def remember(self, key: str, value: Any) -> None:
        """Keeps any JSON value for the next start's `remembered`."""
        with self._guard:
            self.remembered = {**self.remembered, key: value}
            if msgspec.json.encode(self.remembered) == msgspec.json.encode(self._bookmark.remembered):
                return
            self._bookmark.remembered = msgspec.to_builtins(self.remembered)
            self._queue_bookmark()
        self._writer.ask()

    def refresh(self) -> None:
        """Brings `previous` up to date in a moment, in case a game has been imported."""
        with self._guard:
            self._stale = True
        self._writer.ask()

    def check(self) -> None:
        """Reads both files whole, and has any damage mended. It blocks, and runs by itself soon after the start."""
        for name in (DATABASE, BACKUP):
            try:
                with suppress(OSError), closing(Database.to_read(self._folder / name)) as file:
                    file.check_all()
            except DamageError as damage:
                self._damage.append(damage)
                self.refresh()

    def flush(self) -> None:
        """Blocks until nothing is pending and `previous` is up to date. A failed write is tried again first."""
        self.refresh()
        self._writer.wait(START_SECONDS)

    def close(self) -> None:
        self._checker.cancel()
        self._writer.close()

    @property
    def _has_row(self) -> bool:
        return self._bookmark.unbegun is None

    def _queue_bookmark(self) -> None:
        self._queue(Change(BOOKMARK_KEY, msgspec.json.encode(self._bookmark)))

    def _queue(self, change: Change) -> None:
        self._unsaved.pop(change.key, None)
        self._unsaved[change.key] = change
        if len(self._unsaved) > MOST_UNSAVED + 1:
            del self._unsaved[next(key for key in self._unsaved if key != BOOKMARK_KEY)]

    def _finish(self) -> None:
        self._store.close()
        self._lock.close()

    def _write(self) -> None:
        try:
            self._write_unsaved()
        finally:
            # A disk that takes no writes can still be read.
            with suppress(DamageError, OSError, UserError):
                if not self._loaded:
                    self._load()
                if self._stale:
                    self._find_previous()

    def _write_unsaved(self) -> None:
        if not self._loaded:
            # A newer database is refused before even the lock is made.
            with suppress(DamageError, OSError):
                read(self._folder, lambda _: None)
        self._lock.take()
        while self._damage:
            self._store.mend(self._damage[0])
            del self._damage[0]
        if not self._loaded:
            self._store.write()
            self._load()
        with self._guard:
            changes = list(self._unsaved.values())
        self._store.write(changes)
        with self._guard:
            for change in changes:
                if self._unsaved.get(change.key) is change:
                    del self._unsaved[change.key]

    def _load(self) -> None:
        bookmark, current = read(self._folder, read_bookmark) or (Bookmark(), None)
        with self._guard:
            self._loaded = True
            # If the disk was slow to answer, a new game is on the board by now, and the saved one becomes `previous`.
            if not self._started:
                self._bookmark, self.current, self._body = bookmark, current, pack(current) if current else b""
            self.remembered = bookmark.remembered | self.remembered
            self._bookmark.remembered = msgspec.to_builtins(self.remembered)
            if BOOKMARK_KEY in self._unsaved:
                self._queue_bookmark()

    def _find_previous(self) -> None:
        with self._guard:
            current, self._stale = self._bookmark.current, False
            if self.previous and game_key(self.previous.key) in self._unsaved:
                return
            skipped = {game_key(current or ""), *self._unsaved}
        found = read(self._folder, lambda file: latest_unfinished(file, skipped))
        with self._guard:
            if self._bookmark.current == current:
                self.previous = found
