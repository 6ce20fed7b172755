"""The stored games, for any thread or process, beside a running daemon or without one."""

import builtins
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from ur_pi.archive.storage import queries
from ur_pi.archive.storage.database import DamageError, Database
from ur_pi.archive.storage.lock import FolderLock
from ur_pi.archive.storage.packing import Summary, pack
from ur_pi.archive.storage.store import Change, Store, game_key, read
from ur_pi.archive.stored import StoredGame
from ur_pi.errors import UserError

__all__ = ["Library", "Summary", "load_game"]

T = TypeVar("T")


class Library:
    """It holds nothing open, and reading writes nothing. Every failure is a UserError."""

    def __init__(self, data_dir: Path) -> None:
        self._folder = data_dir

    def list(self, limit: int, before: int | None = None) -> list[Summary]:
        """Highest number first. `before` is a number, for the next page."""
        return self._read(lambda file: queries.summaries(file, limit, before)) or []

    def get(self, number: int) -> StoredGame:
        if stored := self._read(lambda file: queries.numbered(file, number)):
            return stored
        raise UserError(f"There is no game {number} in {self._folder}. `ur-pi games` lists the games.")

    def with_key(self, key: str) -> StoredGame | None:
        return self._read(lambda file: queries.keyed(file, key))

    def find(self, what: str) -> StoredGame:
        """A game's number, or "last" for the one that was played or imported last."""
        if not _names_a_game(what):
            raise UserError(f"{what[:40]!r} names no game. Give `last`, or a number from `ur-pi games`.")
        if what.isdigit():
            return self.get(int(what))
        if stored := self._read(queries.latest):
            return stored
        raise UserError(f"There are no games in {self._folder} yet. Play one, or give another --data-dir.")

    def add(self, stored: StoredGame) -> StoredGame:
        """Returns it with its number."""
        return self.add_all([stored])[0]

    def add_all(self, games: Sequence[StoredGame]) -> builtins.list[StoredGame]:
        """Adds all of them, or none."""
        lock = FolderLock(
            self._folder,
            f"The games in {self._folder} need mending, and a running ur-pi is using them. Restart it, and try again.",
        )
        changes = [Change(game_key(each.key), pack(each), unfinished=not each.game.winner) for each in games]
        try:
            with closing(lock), closing(Store(self._folder, lock.take)) as store:
                rows = store.write(changes)
        except (DamageError, OSError) as error:
            raise UserError(
                f"Cannot save in {self._folder} ({getattr(error, 'strerror', None) or error}). "
                "Check that the disk has room and that you may write there."
            ) from None
        return [replace(stored, number=row.number) for stored, row in zip(games, rows, strict=True)]

    def _read(self, query: Callable[[Database], T]) -> T | None:
        try:
            return read(self._folder, query)
        except DamageError as error:
            raise UserError(f"{error}. Restart ur-pi, which sets the file aside and rescues what it can.") from None
        except OSError as error:
            raise UserError(
                f"Cannot read the games in {self._folder} ({error.strerror or error}). "
                "Check the path and its permissions."
            ) from None


def load_game(what: str, data_dir: Path) -> StoredGame:
    """A game's number, "last", or the path of a record."""
    if _names_a_game(what):
        return Library(data_dir).find(what)
    # The daemon seldom needs the readers, and its memory is dear.
    from ur_pi.archive.notations.records import read_record_file

    return read_record_file(Path(what))


def _names_a_game(what: str) -> bool:
    return what.lower() == "last" or (what.isascii() and what.isdigit() and len(what) < 30)
