"""A Mosquitto of the test's own."""

import getpass
import socket
import subprocess
from contextlib import closing

from tests.support.tools import need


def free_port():
    with closing(socket.create_server(("127.0.0.1", 0))) as probe:
        return probe.getsockname()[1]


class Mosquitto:
    """It keeps nothing on disk, so a restart empties it. `inside` goes before its command, as for a namespace."""

    def __init__(self, folder, settings="allow_anonymous true", host="127.0.0.1", inside=()):
        self.host, self.port, self.process = host, free_port(), None
        self.address = f"mqtt://{host}:{self.port}"
        config = folder / f"mosquitto-{self.port}.conf"
        quiet = "connection_messages false\nlog_type error\nlog_type information"
        lines = (f"user {getpass.getuser()}", quiet, "set_tcp_nodelay true", f"listener {self.port} {host}", settings)
        config.write_text("\n".join(lines) + "\n")
        self._command = [*inside, need("mosquitto"), "-c", config]
        self.start()

    def start(self):
        self.process = subprocess.Popen(self._command, stderr=subprocess.PIPE, text=True)
        said = ""
        while "running" not in said:
            said += (line := self.process.stderr.readline())
            assert line, said

    def close(self):
        self.process.kill()
        self.process.wait()
        self.process.stderr.close()
