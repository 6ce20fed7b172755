"""Real WebKit, the engine of every browser on an iPhone: Debian's WebKitGTK under selenium, on a screen of its own."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from selenium import webdriver

from tests.support.tools import missing, need


@contextmanager
def _screen():
    """Gives its name. Xvfb picks a free number, and prints it when it is ready."""
    command = [need("Xvfb"), "-displayfd", "1", "-screen", "0", "1024x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit(home):
    """All that the browser writes goes under `home`."""
    driver = shutil.which("WebKitWebDriver") or missing("Install webkit2gtk-driver to run this test.")
    with _screen() as display:
        env = {"PATH": os.environ["PATH"], "HOME": str(home), "DISPLAY": display, "NO_AT_BRIDGE": "1"}
        # With no graphics card, drawing through OpenGL is slow.
        env["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(driver, env=env)) as browser:
            yield browser
