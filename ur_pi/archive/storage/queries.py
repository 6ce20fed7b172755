"""Finds games in one file of the archive."""

import logging
from collections.abc import Collection

import msgspec

from ur_pi.archive.storage.database import Database, Row
from ur_pi.archive.storage.packing import Bookmark, Summary, summarise, unpack
from ur_pi.archive.storage.store import BOOKMARK_KEY, game_key
from ur_pi.archive.stored import StoredGame
from ur_pi.errors import UserError

log = logging.getLogger(__name__)

HIGHEST_NUMBER = 2**62


def read_bookmark(file: Database) -> tuple[Bookmark, StoredGame | None]:
    row = file.row("WHERE key = ?", BOOKMARK_KEY)
    bookmark = msgspec.json.decode(row.body, type=Bookmark) if row else Bookmark()
    try:
        if bookmark.unbegun is not None:
            return bookmark, unpack(bookmark.unbegun.encode(), None)
        return bookmark, with_key(file, bookmark.current or "")
    except UserError as error:
        # One game must not keep the board from starting.
        log.warning("%s", error)
        return bookmark, None


def latest_unfinished(file: Database, skipped_keys: Collection[str]) -> StoredGame | None:
    rows = list(file.rows("WHERE unfinished ORDER BY sequence DESC LIMIT ?", len(skipped_keys) + 1))
    return _game(next((row for row in rows if row.key not in skipped_keys), None))


def latest(file: Database) -> StoredGame | None:
    return _game(file.row("WHERE key != ? ORDER BY sequence DESC", BOOKMARK_KEY))


def with_key(file: Database, key: str) -> StoredGame | None:
    return _game(file.row("WHERE key = ?", game_key(key)))


def numbered(file: Database, number: int) -> StoredGame | None:
    return _game(file.row("WHERE number = ?", number)) if 0 < number < HIGHEST_NUMBER else None


def keyed(file: Database, key: str) -> StoredGame | None:
    return _game(file.row("WHERE key = ?", game_key(key)))


def summaries(file: Database, limit: int, before: int | None) -> list[Summary]:
    bounds = (max(0, min(bound, HIGHEST_NUMBER)) for bound in (HIGHEST_NUMBER if before is None else before, limit))
    rows = file.rows("WHERE number < ? ORDER BY number DESC LIMIT ?", *bounds)
    return [summarise(row.body, row.number or 0) for row in rows]


def _game(row: Row | None) -> StoredGame | None:
    return unpack(row.body, row.number) if row else None
