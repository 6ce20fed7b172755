"""What `run` and `sim` share as processes: the log, the signals and the scan thread."""

import logging
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from logging.handlers import QueueHandler, QueueListener, RotatingFileHandler
from pathlib import Path
from queue import SimpleQueue

import click
import platformdirs

from ur_pi.config import Config
from ur_pi.daemon import SWITCH_INTERVAL, scan_until
from ur_pi.errors import UserError


@contextmanager
def logging_to(data_dir: Path | None) -> Iterator[None]:
    """Log every sentence to a file, from another thread, so that a slow card never holds up a scan."""
    data_dir = data_dir or platformdirs.user_data_path("ur-pi", appauthor=False)
    try:
        data_dir.mkdir(parents=True, exist_ok=True)
        file = RotatingFileHandler(data_dir / "ur-pi.log", maxBytes=1_000_000, backupCount=1, encoding="utf-8")
    except OSError as error:
        raise UserError(
            f"{data_dir}: Cannot keep the log here ({error.strerror}). Name a folder you may write to with --data-dir."
        ) from None
    file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    queue: SimpleQueue[logging.LogRecord] = SimpleQueue()
    listener, handler, logger = QueueListener(queue, file), QueueHandler(queue), logging.getLogger("ur_pi")
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    listener.start()
    with closing(file):
        try:
            yield
        finally:
            logger.removeHandler(handler)
            listener.stop()


def keep_scanning(scan: Callable[[int], None], config: Config, greeting: str) -> None:
    """Scan on this thread until Ctrl+C or SIGTERM."""
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda received, frame: signals.append(received))
    sys.setswitchinterval(SWITCH_INTERVAL)
    click.echo(f"{greeting} (Ctrl+C stops it)")
    scan_until(lambda: bool(signals), scan, config.timing.scan_ms)
