import logging
import os
import sys
import threading
from pathlib import Path

import pytest

from ur_pi.service.logs import MOST_WAITING, log_to

log = logging.getLogger("ur_pi.test")


def test_a_terminal_gets_only_warnings_even_if_it_inherited_the_journals_variable(tmp_path, capfd, monkeypatch):
    monkeypatch.setenv("JOURNAL_STREAM", "8:1")
    with log_to(tmp_path / "log"):
        log.info("Light threw 3.")
        log.warning("Not saving.")
    assert capfd.readouterr().err == "Not saving.\n"
    assert "Light threw 3." in (tmp_path / "log").read_text()


def test_the_journal_gets_every_line_with_its_priority(tmp_path, capfd, monkeypatch):
    stream = os.fstat(sys.stderr.fileno())
    monkeypatch.setenv("JOURNAL_STREAM", f"{stream.st_dev}:{stream.st_ino}")
    with log_to(tmp_path / "log"):
        log.info("Ann\n<0>threw 3.")
        log.error("SPI is off.")
    assert capfd.readouterr().err == "<6>Ann\n<6><0>threw 3.\n<3>SPI is off.\n"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="Needs a device that is always full.")
def test_a_full_card_is_reported_once(tmp_path, capfd):
    (tmp_path / "log").symlink_to("/dev/full")
    with log_to(tmp_path / "log"):
        for _ in range(50):
            log.info("Light threw 3.")
    [line] = capfd.readouterr().err.splitlines()
    assert "Cannot write the log (No space left on device)" in line


def test_a_stalled_card_costs_lines_and_not_memory_or_time(tmp_path, monkeypatch):
    stalled, freed, drained, written = threading.Event(), threading.Event(), threading.Event(), []

    def write(handler, record):
        stalled.set()
        freed.wait()
        written.append(record.getMessage())
        if len(written) > MOST_WAITING:
            drained.set()

    monkeypatch.setattr("logging.handlers.RotatingFileHandler.emit", write)
    with log_to(tmp_path / "log"):
        log.info("first")
        stalled.wait()
        for number in range(MOST_WAITING + 250):
            log.info("%d", number)
        freed.set()
        drained.wait(60)
        log.info("last")
    dropped = "250 lines of the log were dropped, because it could not keep up."
    assert written[-3:] == [str(MOST_WAITING - 1), dropped, "last"]
