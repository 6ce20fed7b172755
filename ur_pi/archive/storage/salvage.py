"""Gets every sound row out of a file, however damaged.

SQLite reaches rows through a tree of pages, so one bad page hides all that lie beyond it, and Python's sqlite3 lacks
SQLite's recovery extension. So a damaged file is also searched for rows by their shape, and a row's checksum tells
whether a find is real. The layout is that of https://www.sqlite.org/fileformat2.html.
"""

import re
import struct
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from ur_pi.archive.storage.database import PAGE_BYTES, DamageError, Database, Row, companions

_KEY = re.compile(b"game/|bookmark")
_HEADER_SIZES = range(7, 12)
"""A row's header gives its own size in one byte, and then the types of its six values, in a byte or more each."""
_TYPE = re.compile(rb"[\x80-\xff]*[\x00-\x7f]")
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_MOST_IN_PAGE = PAGE_BYTES - 35
_LEAST_IN_PAGE = (PAGE_BYTES - 12) * 32 // 255 - 23
_LOG_HEADER_BYTES = 32
_FRAME = struct.Struct(">II8s8x")
"""Before each page in the log: its number, a value that is not 0 if it ends a transaction, and the log's salt."""

_PageReader = Callable[[], bytes]


def salvage(path: Path, report: Callable[[DamageError], None]) -> Iterator[Row]:
    """A damaged file may also give earlier versions of its rows, which have a lower `sequence`.

    It is reported, and must then be replaced: searching it drops the locks that this process's connections hold on it.
    """
    try:
        with closing(Database.to_read(path)) as database:
            yield from database.rows("", skip_damaged=True)
            database.check_all()
    except FileNotFoundError:
        return
    except DamageError as damage:
        report(damage)
        yield from _search(path)


def _search(path: Path) -> Iterator[Row]:
    with ExitStack() as stack:
        file = stack.enter_context(path.open("rb", buffering=0))
        starts = range(0, path.stat().st_size, PAGE_BYTES)
        pages: dict[int, _PageReader] = {number: partial(_read, file, at) for number, at in enumerate(starts, 1)}
        logged: list[tuple[int, _PageReader]] = []
        with suppress(FileNotFoundError):
            log_path = companions(path)[1]
            logged = _logged_pages(stack.enter_context(log_path.open("rb", buffering=0)), log_path.stat().st_size)
        newest = pages | dict(logged)
        for _, read_page in (*pages.items(), *logged):
            yield from _rows_in(read_page(), newest)


def _read(file: BinaryIO, at: int, size: int = PAGE_BYTES) -> bytes:
    """Zeros stand in for a bad sector, and for what lies past the end."""
    try:
        file.seek(at)
        return file.read(size).ljust(size, b"\0")
    except OSError:
        return bytes(size)


def _logged_pages(log: BinaryIO, size: int) -> list[tuple[int, _PageReader]]:
    """Those of finished transactions, oldest first. A log is reused, and pages from before that have another salt."""
    starts = range(_LOG_HEADER_BYTES, size, _FRAME.size + PAGE_BYTES)
    frames = [(*_FRAME.unpack(_read(log, at, _FRAME.size)), at + _FRAME.size) for at in starts]
    # If the log's header is lost, the first frame that is left tells the salt.
    salts = {_read(log, 16, 8), next((salt for number, _, salt, _ in frames if number), b"")}
    frames = [frame for frame in frames if frame[0] and frame[2] in salts]
    while frames and not frames[-1][1]:
        frames.pop()
    return [(number, partial(_read, log, at)) for number, _, _, at in frames]


def _rows_in(page: bytes, pages: dict[int, _PageReader]) -> Iterator[Row]:
    """The key is a row's first value, so the row's header ends where a key begins."""
    for key in _KEY.finditer(page):
        for size in _HEADER_SIZES:
            start = key.start() - size
            if start >= 0 and page[start] == size and (row := _row_at(page[start:], pages)):
                yield row


def _row_at(data: bytes, pages: dict[int, _PageReader]) -> Row | None:
    types = [_varint(each) for each in _TYPE.findall(data[1 : data[0]])]
    sizes = [(kind - 12) // 2 if kind >= 12 else _INTEGER_SIZES.get(kind, 0) for kind in types]
    record, at = _whole_record(data, data[0] + sum(sizes), pages), data[0]
    values: list[bytes | int | None] = []
    for kind, size in zip(types, sizes, strict=True):
        value, at = record[at : at + size], at + size
        values.append(value if kind >= 12 else _CONSTANTS.get(kind, int.from_bytes(value, signed=True)))
    match values:
        case [bytes(key), int(sequence), int() | None as number, int(unfinished), bytes(body), int(checksum)]:
            row = Row(key.decode(errors="replace"), sequence, number, unfinished, body)
            return row if row.checksum == checksum else None
    return None


def _whole_record(data: bytes, size: int, pages: dict[int, _PageReader]) -> bytes:
    """A long row goes on in a chain of other pages, each of which begins with the number of the next."""
    if size <= _MOST_IN_PAGE:
        return data[:size]
    here = _LEAST_IN_PAGE + (size - _LEAST_IN_PAGE) % (PAGE_BYTES - 4)
    here = here if here <= _MOST_IN_PAGE else _LEAST_IN_PAGE
    record, link, seen = bytearray(data[:here]), data[here : here + 4], set()
    while len(record) < size and (number := int.from_bytes(link)) in pages and number not in seen:
        seen.add(number)
        page = pages[number]()
        link = page[:4]
        record += page[4:]
    return bytes(record[:size])


def _varint(data: bytes) -> int:
    return sum((byte & 0x7F) << 7 * place for place, byte in enumerate(reversed(data)))
