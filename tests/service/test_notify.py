import os
import socket
import sys

import pytest

from tests.support.notify import Listener, notify_socket
from ur_pi.service.notify import Notifier


@pytest.fixture
def systemd():
    with notify_socket() as listener:
        yield listener


def test_it_says_ready_once_and_then_beats_once_a_second_however_fast_the_scan(systemd):
    now = 0.0
    notifier = Notifier(systemd.address, 30_000_000, lambda: now)
    for scan in range(350):
        now = scan / 100
        notifier.beat(lambda: "Playing.")
    beat = {"WATCHDOG": "1", "STATUS": "Playing."}
    assert systemd.drain() == [beat | {"READY": "1"}, beat, beat, beat]


def test_a_name_in_the_status_stays_text(systemd):
    Notifier(systemd.address).beat(lambda: "Ann\nSTOPPING=1 to throw")
    assert systemd.hear() == {"READY": "1", "WATCHDOG": "1", "STATUS": "Ann STOPPING=1 to throw"}


def test_a_listener_that_is_behind_does_not_hold_up_the_scan(systemd):
    notifier = Notifier(systemd.address, clock=iter(range(10_000)).__next__)
    for _ in range(5000):
        notifier.beat(str)
    assert 0 < len(systemd.drain()) < 5000


@pytest.mark.skipif(sys.platform != "linux", reason="Abstract addresses are Linux's.")
def test_the_environment_may_name_an_abstract_socket_and_children_do_not_inherit_it(monkeypatch):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listening:
        listening.bind("")
        monkeypatch.setenv("NOTIFY_SOCKET", "@" + listening.getsockname()[1:].decode())
        Notifier.from_environment().beat(str)
        assert Listener(listening).hear()["READY"] == "1"
    assert "NOTIFY_SOCKET" not in os.environ
    assert Notifier.from_environment() is None
