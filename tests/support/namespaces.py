"""A board and a phone, each in a network namespace of its own, with a cable between them and no way out."""

import subprocess
from contextlib import contextmanager

from tests.support.tools import missing, need

BOARD_ADDRESS, PHONE_ADDRESS = "192.0.2.1", "192.0.2.2"


@contextmanager
def _namespace():
    """Gives the id of a process that keeps a new network namespace alive."""
    command = [need("unshare"), "--net", "sh", "-c", "echo ready; exec cat"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as keeper:
        if not keeper.stdout.readline():
            missing("Run this test as root, so that it may make network namespaces.")
        yield keeper.pid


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
            for step in ("link set lo up", f"address add {address}/24 dev wlan0", "link set wlan0 up"):
                subprocess.run([*inside, ip, *step.split()], check=True)
        yield board, phone
