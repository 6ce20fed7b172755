"""The log: a file in the data folder, and systemd's journal. Neither may hold up a scan, or stop the daemon."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from logging.handlers import QueueHandler, QueueListener, RotatingFileHandler
from pathlib import Path
from queue import SimpleQueue

from ur_pi.service.crashes import CRASHES, catch_crashes

MOST_WAITING = 1000
"""Lines. More than these, behind a card that has stalled, are dropped."""
_PRIORITIES = {logging.CRITICAL: 2, logging.ERROR: 3, logging.WARNING: 4}
_INFO_PRIORITY = 6


@contextmanager
def log_to(path: Path) -> Iterator[None]:
    """Standard error gets every line if it leads to the journal, and otherwise only warnings.

    Crashes also go to a file of their own, beside `path`.
    """
    stderr = logging.StreamHandler()
    if _stderr_is_the_journal():
        stderr.setFormatter(_JournalFormatter())
    else:
        stderr.setLevel(logging.WARNING)
    queue: SimpleQueue[logging.LogRecord] = SimpleQueue()
    file, handler, logger = _File(path, stderr), _Bounded(queue), logging.getLogger("ur_pi")
    crashes = _CrashFile(path.with_name(CRASHES), logging.NullHandler())
    listener = QueueListener(queue, crashes, stderr, file, respect_handler_level=True)
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    listener.start()
    with closing(file), closing(crashes):
        try:
            with catch_crashes(path.parent):
                yield
        finally:
            logger.removeHandler(handler)
            listener.stop()


def _stderr_is_the_journal() -> bool:
    """The variable alone does not tell, because a desktop's terminals inherit it."""
    try:
        stream = os.fstat(sys.stderr.fileno())
    except (OSError, ValueError):
        return False
    return os.environ.get("JOURNAL_STREAM") == f"{stream.st_dev}:{stream.st_ino}"


def _warning(text: str) -> logging.LogRecord:
    return logging.makeLogRecord({"msg": text, "levelno": logging.WARNING})


class _JournalFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        priority = _PRIORITIES.get(record.levelno, _INFO_PRIORITY)
        return "\n".join(f"<{priority}>{line}" for line in super().format(record).splitlines())


class _Bounded(QueueHandler):
    queue: SimpleQueue[logging.LogRecord]
    _dropped = 0

    def prepare(self, record: logging.LogRecord) -> logging.LogRecord:
        """The queue gets the traceback only as text, so the record is marked first."""
        record.crash = bool(record.exc_info) or record.levelno >= logging.CRITICAL
        prepared: logging.LogRecord = super().prepare(record)
        return prepared

    def enqueue(self, record: logging.LogRecord) -> None:
        if self.queue.qsize() >= MOST_WAITING:
            self._dropped += 1
            return
        if self._dropped:
            self.queue.put(_warning(f"{self._dropped} lines of the log were dropped, because it could not keep up."))
            self._dropped = 0
        self.queue.put(record)


class _File(RotatingFileHandler):
    """Tries again at every line, and complains once for each run of failures."""

    def __init__(self, path: Path, complaints: logging.Handler) -> None:
        super().__init__(path, maxBytes=1_000_000, backupCount=1, encoding="utf-8", errors="replace", delay=True)
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        self._complaints = complaints
        self._failed = self._failed_before = False

    def emit(self, record: logging.LogRecord) -> None:
        self._failed_before, self._failed = self._failed, False
        super().emit(record)

    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        error, self._failed = sys.exception(), True
        if not self._failed_before:
            reason = getattr(error, "strerror", error)
            cure = "Make room, or name a folder you may write to with --data-dir."
            self._complaints.handle(_warning(f"{self.baseFilename}: Cannot write the log ({reason}). {cure}"))
        if stream := self.stream:
            self.stream = None  # type: ignore[assignment, unused-ignore]
            with suppress(OSError):
                stream.close()


class _CrashFile(_File):
    """Each entry is on the card before the next line is logged, because a board that has crashed gets unplugged."""

    def emit(self, record: logging.LogRecord) -> None:
        if getattr(record, "crash", False):
            super().emit(record)
            if self.stream:
                with suppress(OSError):
                    os.fsync(self.stream.fileno())
