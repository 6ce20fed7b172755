"""All hardware access. The same drivers run on a Pi's pins and on the twin's."""

from ur_pi.devices.dice import throw_dice
from ur_pi.devices.hardware import Hardware, Ports

__all__ = ["Hardware", "Ports", "throw_dice"]
