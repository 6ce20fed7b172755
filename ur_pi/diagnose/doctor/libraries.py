"""The Python libraries that the config's drivers need, and which of their releases will do."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from ur_pi.config import Config
from ur_pi.diagnose.doctor.finding import Finding
from ur_pi.diagnose.doctor.header import Pi
from ur_pi.diagnose.doctor.unit import installed

# The first release that will do, and the first that will not.
_RANGES = {"gpiozero": ("2.0.1.post3", ""), "gpiod": ("2.2.2", "3")}


def versions(config: Config, pi: Pi) -> Iterator[Finding]:
    with suppress(metadata.PackageNotFoundError):
        if metadata.version("lgpio").startswith("0.0."):
            found = "pip has installed an early lgpio that is an empty file, and it hides apt's."
            yield Finding("libraries", "problem", found, f"Run `{sys.executable} -m pip uninstall lgpio`.")
    needs = {"gpiozero": "pi"}
    if config.led_driver != "serial":
        driver = f"adafruit-circuitpython-{config.led_driver.replace('_', '-')}"
        needs |= dict.fromkeys(("Adafruit-Blinka", "gpiod", driver), "pi")
        if "BLINKA_OS_AGNOSTIC" in os.environ:
            found = "BLINKA_OS_AGNOSTIC is set, so Adafruit's libraries only pretend to drive the LEDs."
            yield Finding("libraries", "problem", found, "Run `unset BLINKA_OS_AGNOSTIC`, and set it nowhere else.")
    if config.led_driver == "neopixel" and pi.family == "pi5":
        needs["Adafruit-Blinka-Raspberry-Pi5-Neopixel"] = "pi,neopixel-pi5"
    elif config.led_driver == "neopixel":
        needs["rpi_ws281x"] = "pi,neopixel"
    if faults := [(fault, extras) for name, extras in needs.items() if (fault := _fault(name))]:
        yield from (Finding("libraries", "problem", fault, _reinstall(extras, pi.root)) for fault, extras in faults)
    else:
        yield Finding("libraries", "ok", ", ".join(f"{name} {metadata.version(name)}" for name in needs) + ".")


def broken(error: ImportError, root: Path) -> Finding:
    return Finding("libraries", "problem", f"A library cannot be loaded ({error}).", _reinstall("pi", root))


def _fault(name: str) -> str:
    try:
        version = metadata.version(name)
    except metadata.PackageNotFoundError:
        return f"{name} is missing."
    least, too_new = _RANGES.get(name, ("", ""))
    if _numbers(version) < _numbers(least):
        return f"{name} {version} is too old: ur-pi needs {least}."
    if too_new and _numbers(version) >= _numbers(too_new):
        return f"{name} {version} is too new: ur-pi needs one before {too_new}."
    return ""


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"[0-9]+", version)]


def _reinstall(extras: str, root: Path) -> str:
    if installed(root):
        return f"Run `sudo ur-pi-install{' --neopixel' if 'neopixel' in extras else ''}`."
    return f"In ur-pi's folder, run `{sys.executable} -m pip install '.[{extras}]'`."
