"""The Raspberry Pi that a driver runs on."""

import re
from pathlib import Path
from typing import NamedTuple

from ur_pi.drivers.boot import boot_settings


class Pi(NamedTuple):
    root: Path
    model: str

    @property
    def family(self) -> str:
        return _family(self.model)

    @property
    def boot(self) -> dict[str, str]:
        # A Zero 2 W also takes the sections of the Zeros before it.
        return boot_settings(self.root, [self.family, *(["pi0", "pi0w"] if self.family == "pi02" else [])])


def _family(model: str) -> str:
    """As config.txt's filters name it, or "" for a model that ur-pi is not made for."""
    if "Zero 2" in model:
        return "pi02"
    number = re.search(r"Pi (?:Compute Module )?([345])", model)
    return f"pi{number[1]}" if number else ""


def service_installed(root: Path) -> bool:
    """By the installer, or as the package."""
    return any((root / folder / "systemd/system/ur-pi.service").exists() for folder in ("etc", "lib"))
