"""`python -m tests.support.pi_process ROOT ARGUMENT...` is `ur-pi ARGUMENT...` on a stubbed Pi under ROOT.

Files in ROOT steer it: while `no-spi` is there SPI is off, and while `hang` is there reading a pin never returns.
It writes `hung` when that happens, and at its end, `frames`: whether any LED was ever lit, and whether one still is.
"""

import json
import sys
import time
from functools import partial
from pathlib import Path

from pytest import MonkeyPatch  # noqa: PT013

from tests.support.fake_pi import fake_pi
from ur_pi.cli import main
from ur_pi.devices import pi

root, patch = Path(sys.argv[1]), MonkeyPatch()
fake = fake_pi(root, patch)
if (root / "no-spi").exists():
    (root / "dev/spidev0.0").unlink()
read, ever_lit = fake.lgpio.gpio_read, False


def lit():
    return any(map(any, fake.strip.lights.values()))


def read_or_hang(handle, pin):
    global ever_lit
    ever_lit = ever_lit or lit()
    while (root / "hang").exists():
        (root / "hung").touch()
        time.sleep(0.05)
    return read(handle, pin)


fake.lgpio.gpio_read = read_or_hang
patch.setattr(pi, "open_pi", partial(pi.open_pi, root=root))
patch.setattr("ur_pi.service.pins.RUNTIME_DIRECTORY", root)
patch.setattr("ur_pi.service.retry.RETRY_SECONDS", 0.1)
try:
    main(sys.argv[2:])
finally:
    (root / "frames").write_text(json.dumps({"ever lit": ever_lit, "still lit": lit()}))
