"""Opens a real Raspberry Pi's pins and SPI bus."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager
from pathlib import Path
from typing import Any

from ur_pi.config import Config
from ur_pi.devices.hardware import Hardware, Ports
from ur_pi.devices.pixels import SpiBus
from ur_pi.errors import UserError

# Chip numbers move between kernels, but the header's chip keeps its label.
_HEADER_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


@contextmanager
def open_pi(config: Config, root: Path = Path("/")) -> Iterator[Hardware]:
    """`root` is where /proc and /dev are found."""
    _check_model(root)
    with ExitStack() as opened:
        # Importing lgpio makes a pipe in the working directory, and fails if it may not.
        with chdir(opened.enter_context(tempfile.TemporaryDirectory(prefix="ur-pi-"))):
            lgpio = _import_lgpio()
        # By name, because gpiozero would fall back on a factory that cannot drive a Pi 5, with only a warning.
        from gpiozero.pins.lgpio import LGPIOFactory

        factory = LGPIOFactory(chip=_header_chip(lgpio, root))
        opened.callback(factory.close)
        try:
            hardware = Hardware(config, Ports(factory, _open_spi(root)))
        except lgpio.error as error:
            raise UserError(
                f"Cannot claim a GPIO pin ({error}). Stop any other ur-pi, and turn off whatever else uses the pins "
                "in the config: I2C holds GPIO 2 and 3, and the serial console GPIO 15."
            ) from None
        opened.callback(hardware.close)
        yield hardware


def _check_model(root: Path) -> None:
    try:
        model = (root / "proc/device-tree/model").read_bytes()
    except OSError:
        model = b""
    if b"Raspberry Pi" not in model:
        raise UserError(
            "This computer is not a Raspberry Pi, so `ur-pi run` has no pins to drive. "
            "Use `ur-pi sim` to play on a simulated board."
        )


def _import_lgpio() -> Any:
    try:
        import lgpio
    except ImportError:
        lgpio = None
    # On Python 3.13 pip can settle for an early lgpio release that is an empty file.
    if not hasattr(lgpio, "gpiochip_open"):
        raise UserError(
            "The lgpio library is missing. Run `sudo apt install python3-lgpio`, "
            "and install ur-pi in a virtual environment made with --system-site-packages."
        )
    return lgpio


def _header_chip(lgpio: Any, root: Path) -> int:
    for number in sorted(int(path.name.removeprefix("gpiochip")) for path in root.glob("dev/gpiochip[0-9]*")):
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error:
            continue
        label = lgpio.gpio_get_chip_info(handle)[3]
        lgpio.gpiochip_close(handle)
        if label in _HEADER_CHIPS:
            return number
    raise UserError("Cannot open the header's GPIO chip. Run `sudo usermod -aG gpio $USER`, then log in again.")


def _open_spi(root: Path) -> SpiBus:
    if not (root / "dev/spidev0.0").exists():
        raise UserError("SPI is off, and the LEDs need it. Add dtparam=spi=on to /boot/firmware/config.txt and reboot.")
    # Without this, importing `board` may stop at a prompt.
    os.environ["BLINKA_SKIP_DEPENDENCY_CHECK"] = "1"
    try:
        import board

        bus: SpiBus = board.SPI()
    except PermissionError:
        raise UserError("Cannot open /dev/spidev0.0. Run `sudo usermod -aG spi $USER`, then log in again.") from None
    except (ImportError, RuntimeError, OSError) as error:
        raise UserError(
            f"Adafruit's Blinka cannot open the SPI bus ({error}). In ur-pi's folder, run `pip install '.[pi]'`."
        ) from None
    return bus
