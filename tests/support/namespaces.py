"""Computers that each have a network namespace of their own, with cables between them and no way out."""

import ctypes
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.support.tools import missing, need

BOARD_ADDRESS, PHONE_ADDRESS = "192.0.2.1", "192.0.2.2"
BROKER_ADDRESS = "203.0.113.1"
_CLONE_NEWNET = 0x40000000


@contextmanager
def _namespace():
    """Gives the id of a process that keeps a new network namespace alive."""
    command = [need("unshare"), "--net", "sh", "-c", "echo ready; exec cat"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as keeper:
        if not keeper.stdout.readline():
            missing("Run this test as root, so that it may make network namespaces.")
        yield keeper.pid


def _plug_in(device):
    """With no IPv6 address, which would arrive seconds later. Chromium drops its requests when the network changes."""
    return f"link set {device} addrgenmode none", f"link set {device} up"


@contextmanager
def home_network():
    """Gives what to put before a command to run it on the board, and on the phone."""
    ip, nsenter = need("ip"), need("nsenter")
    with _namespace() as board_id, _namespace() as phone_id:
        board, phone = ([nsenter, "--target", str(each), "--net"] for each in (board_id, phone_id))
        cable = f"link add wlan0 type veth peer name wlan0 netns {phone_id}"
        if subprocess.run([*board, ip, *cable.split()]).returncode:
            missing("This test needs a kernel with veth.")
        for inside, address in ((board, BOARD_ADDRESS), (phone, PHONE_ADDRESS)):
            for step in ("link set lo up", f"address add {address}/24 dev wlan0", *_plug_in("wlan0")):
                subprocess.run([*inside, ip, *step.split()], check=True)
        while b"state UP" not in subprocess.check_output([*phone, ip, "link", "show", "wlan0"]):
            pass
        yield board, phone


class Computer:
    def __init__(self, process_id):
        self.id = process_id
        self.inside = [need("nsenter"), "--target", str(process_id), "--net"]
        """What to put before a command to run it there."""
        self.ip("link set lo up")

    def ip(self, *steps):
        for step in steps:
            subprocess.run([*self.inside, need("ip"), *step.split()], check=True)

    @contextmanager
    def visited(self):
        """The sockets that this thread opens meanwhile are that computer's."""
        setns = ctypes.CDLL(None).setns
        with Path("/proc/thread-self/ns/net").open() as home, Path(f"/proc/{self.id}/ns/net").open() as there:
            assert setns(there.fileno(), _CLONE_NEWNET) == 0
            try:
                yield
            finally:
                assert setns(home.fileno(), _CLONE_NEWNET) == 0


@contextmanager
def two_towns():
    """Gives a broker's computer and two others. Each of those can reach BROKER_ADDRESS, and not the other."""
    with _namespace() as first, _namespace() as second, _namespace() as third:
        broker, *towns = map(Computer, (first, second, third))
        broker.ip(f"address add {BROKER_ADDRESS}/32 dev lo")
        for number, (town, net) in enumerate(zip(towns, ("192.0.2", "198.51.100"), strict=True)):
            cable = f"town{number}"
            broker.ip(f"link add {cable} type veth peer name wlan0 netns {town.id}")
            broker.ip(f"address add {net}.1/24 dev {cable}", f"link set {cable} up")
            town.ip(f"address add {net}.2/24 dev wlan0", *_plug_in("wlan0"), f"route add {BROKER_ADDRESS} via {net}.1")
        yield broker, *towns
