"""ur-pi run"""

import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, cast
from urllib.parse import urlsplit

import click

from ur_pi.cli.options import daemon_options
from ur_pi.cli.process import catch_stop_signals, keep_scanning, logging_to, scan_here
from ur_pi.config import load_config
from ur_pi.errors import UserError
from ur_pi.service.notify import NOT_PLAYING, PLAYING, Notifier
from ur_pi.service.pins import hold_pins
from ur_pi.service.retry import Retry
from ur_pi.service.standby import NoHardware, standby_config
from ur_pi.table import Phase

if TYPE_CHECKING:
    from ur_pi.daemon import Daemon
    from ur_pi.devices import Hardware

log = logging.getLogger(__name__)


class _Flags(NamedTuple):
    config_path: Path | None
    rules: str | None
    dice: str | None
    port: int | None
    data_dir: Path


@click.command()
@daemon_options
def run(config_path: Path | None, rules: str | None, dice: str | None, port: int | None, data_dir: Path) -> None:
    """Run a real board, on this Raspberry Pi's pins or over USB serial."""
    flags = _Flags(config_path, rules, dice, port, data_dir)
    with logging_to(data_dir):
        if notifier := Notifier.from_environment():
            with closing(notifier):
                _run_as_service(flags, notifier)
        else:
            _run_in_terminal(flags)


def _run_in_terminal(flags: _Flags) -> None:
    with _open_board(flags, service=False) as daemon, _page(daemon) as addresses:
        keep_scanning(daemon.scan, daemon.config, f"The board is running. Watch it at {addresses}")


def _run_as_service(flags: _Flags, notifier: Notifier) -> None:
    signalled = catch_stop_signals()
    with closing(Retry(lambda: _open_board(flags, service=True))) as retry:
        while retry.board is None and not signalled():
            with _stand_by(flags, retry.reason) as daemon:
                _serve(daemon, notifier, until=lambda: signalled() or retry.changed())
        if retry.board:
            _serve(retry.board, notifier, until=signalled)


@contextmanager
def _open_board(flags: _Flags, service: bool) -> Iterator["Daemon"]:
    from ur_pi.daemon import Daemon
    from ur_pi.devices.pi import open_pi

    config = load_config(flags.config_path, rules=flags.rules, dice=flags.dice, port=flags.port)
    with hold_pins(service=service), open_pi(config) as hardware:
        yield Daemon(config, hardware)


@contextmanager
def _stand_by(flags: _Flags, reason: str) -> Iterator["Daemon"]:
    from ur_pi.daemon import Daemon

    yield Daemon(standby_config(flags.config_path, flags.port), cast("Hardware", NoHardware(reason)))


@contextmanager
def _page(daemon: "Daemon") -> Iterator[str]:
    from ur_pi.web import phone_addresses, serve

    web = daemon.config.web
    with serve(daemon, None, web.port) as address:
        yield " or ".join([address, *(phone_addresses(urlsplit(address).port or web.port) if web.network else [])])


def _serve(daemon: "Daemon", notifier: Notifier, until: Callable[[], bool]) -> None:
    """The board needs no page, so one that cannot be served is only reported."""

    def status() -> str:
        snapshot = daemon.snapshot
        return f"{NOT_PLAYING if snapshot.view.phase is Phase.FAULT else PLAYING} {snapshot.message} {page}"

    def scan(now: int) -> None:
        daemon.scan(now)
        notifier.beat(status)

    with ExitStack() as served:
        try:
            page = f"The page is at {served.enter_context(_page(daemon))}"
            log.info("%s", page)
        except UserError as error:
            page = f"There is no page. {error}"
            log.warning("%s", page)
        scan_here(scan, daemon.config, until)
