"""What `run` and `sim` share as processes: the log, the signals and the scan thread."""

import signal
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ur_pi.config import Config
from ur_pi.errors import UserError

if TYPE_CHECKING:
    from ur_pi.daemon import Daemon
    from ur_pi.setup.switchover import Switchover


@dataclass
class Turns:
    """What lasts while a process in a terminal takes turns at playing and at being set up."""

    setup: "Switchover"
    signalled: Callable[[], bool] | None = None


def logging_to(data_dir: Path) -> AbstractContextManager[None]:
    """A folder that cannot be written stops nothing. A file in its place is a slip of the keyboard."""
    from ur_pi.service.logs import log_to

    with suppress(OSError):
        if data_dir.is_file():
            raise UserError(f"{data_dir} is a file. Name a folder you may write to with --data-dir.")
        data_dir.mkdir(parents=True, exist_ok=True)
    return log_to(data_dir / "ur-pi.log")


def catch_stop_signals() -> Callable[[], bool]:
    """Gives a test for whether Ctrl+C or SIGTERM has come, or the terminal has gone. None ends the process at once."""
    numbers = [signal.SIGINT, signal.SIGTERM]
    # Windows has no SIGHUP, and nohup has asked for it to be ignored.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        numbers.append(signal.SIGHUP)
    caught: list[int] = []
    for number in numbers:
        signal.signal(number, lambda received, frame: caught.append(received))
    return lambda: bool(caught)


def scan_here(scan: Callable[[int], None], period_ms: Callable[[], int], until: Callable[[], bool]) -> None:
    from ur_pi.daemon import SWITCH_INTERVAL, scan_until

    sys.setswitchinterval(SWITCH_INTERVAL)
    scan_until(until, scan, period_ms)


def keep_scanning(
    scan: Callable[[int], None], config: Config, greeting: str, daemon: "Daemon | None" = None, *, turns: "Turns"
) -> bool:
    """Scan on this thread until Ctrl+C or SIGTERM. A `daemon` sets the pace, and may ask to stop.

    True if it has stopped only to make way for set-up, or for play after set-up.
    """
    setup = turns.setup
    if not turns.signalled:
        turns.signalled = catch_stop_signals()
        # The game needs no standard output.
        with suppress(UserError, OSError):
            click.echo(f"{greeting} (Ctrl+C stops it)")
    signalled = turns.signalled

    def stopped() -> bool:
        return signalled() or bool(daemon and daemon.stopping)

    def scan_all(now: int) -> None:
        scan(now)
        setup.scan(now)

    scan_here(scan_all, lambda: daemon.period_ms if daemon else config.timing.scan_ms, lambda: stopped() or setup.due)
    setup.due = False
    return not stopped()
