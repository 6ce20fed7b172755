"""Stand-ins for system programs, so that no test reaches a real systemd, logind or package manager."""

import os


class Programs:
    """Shell scripts at the front of a PATH. Each notes how it was called."""

    def __init__(self, folder):
        self.folder, self._log = folder, folder / "calls"
        folder.mkdir()
        self._log.touch()
        self.path = f"{folder}{os.pathsep}{os.environ['PATH']}"

    def add(self, name, script=""):
        (self.folder / name).write_text(f'#!/bin/sh\necho "{name} $*" >> "{self._log}"\n{script}\n')
        (self.folder / name).chmod(0o755)

    @property
    def calls(self):
        return self._log.read_text().splitlines()
