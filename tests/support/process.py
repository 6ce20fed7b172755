"""`ur-pi sim` as a process of its own."""

import re
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def sim_process(folder, *arguments, launcher=("-m", "ur_pi"), inside=()):
    """Gives the process and its page's address. It uses the default settings, and keeps its log in `folder`."""
    (folder / "empty.toml").touch()
    options = ["--no-browser", "--port", "0", "--data-dir", folder, "--config", folder / "empty.toml", *arguments]
    command = [*inside, sys.executable, *launcher, "sim", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.terminate()
