"""Reads a config file over the defaults, and names the key and the cure for anything wrong in it."""

import os
import re
import tomllib
from collections.abc import Collection
from difflib import get_close_matches
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal, get_args, get_origin, get_type_hints

import msgspec
import platformdirs

from ur_pi.config.pins import check_pins
from ur_pi.config.schema import NOTHING, Config
from ur_pi.config.wiring import check_strip, check_wiring, fit_to_board, patch_up, with_readable_dice
from ur_pi.errors import UserError
from ur_pi.game import RulesError, rule_set
from ur_pi.textfile import read_text

_KEYS = {name: get_type_hints(section, include_extras=True) for name, section in get_type_hints(Config).items()}
_PLAIN_CHARACTERS = str.maketrans("\u00a0\u201c\u201d\u2018\u2019", " \"\"''")
_SPELLINGS = {"neopixel-spi": "neopixel_spi", "74hc165": "shift"}
_PLAIN_CURES = {bool: "true or false, without quotes", int: "a whole number, without quotes", str: "a name in quotes"}


def default_text() -> str:
    return files(__package__).joinpath("defaults.toml").read_text(encoding="utf-8")


def default_path() -> Path:
    if named := os.environ.get("UR_PI_CONFIG"):
        return Path(named)
    return platformdirs.user_config_path("ur-pi", appauthor=False) / "config.toml"


def load_config(path: Path | None, **overrides: Any) -> Config:
    """The config in `path`, or else in the default place, or else the defaults. See `parse_config`."""
    if path is None:
        path = default_path()
        if not path.exists():
            return parse_config("", **overrides)
    return parse_config(read_text(path, "config"), str(path), **overrides)


def parse_config(
    text: str,
    name: str = "config",
    *,
    rules: str | None = None,
    dice: str | None = None,
    port: int | None = None,
    draft: bool = False,
) -> Config:
    """The keywords override the text. House rules stay only if they start from the set that `rules` names.

    A `draft` may lack, double or misname switches and lights, as long as its pins can be opened.
    """
    try:
        data = _laid_over(tomllib.loads(default_text()), tomllib.loads(as_toml(text)))
        if rules is not None and rules.lower() != data["rules"]["name"]:
            data["rules"] = {"name": rule_set(rules).name}
        if dice is not None:
            data["play"]["dice"] = dice
        if port is not None:
            data["web"]["port"] = port
        config = fit_to_board(msgspec.convert(data, Config))
        if draft:
            config = patch_up(config)
        else:
            check_wiring(config)
        check_strip(config)
        check_pins(config, [config.play.dice])
        _check_timing(config)
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{name}: {error}. Mend the TOML there; `ur-pi config` prints a correct file.") from None
    except RulesError as error:
        raise UserError(f"{name}: [rules]: {error}") from None
    except UserError as error:
        raise UserError(f"{name}: {error}") from None
    return with_readable_dice(config)


def as_toml(text: str) -> str:
    """Undoes what a web page or a word processor does to spaces, quotes and line ends, if that has spoilt the TOML."""
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return re.sub(r"\r(?!\n)", "\n", text).translate(_PLAIN_CHARACTERS)
    return text


def tidy_key(key: str) -> str:
    return key.lower().replace("-", "_")


def _tidied(value: Any) -> Any:
    """Values as the schema spells them, however they were typed: "Finkel", "a1", "Key 1" and "GPIO17" are all fine."""
    if isinstance(value, list):
        return [NOTHING if each == "" else _tidied(each) for each in value]
    if not isinstance(value, str):
        return value
    name = value.strip().lower()
    if number := re.fullmatch(r"(?:(?:gpio|bcm)[ _-]?)?([0-9]{1,9})", name):
        return int(number[1])
    if re.fullmatch(r"[0-9]\.[0-9]+", name):
        return float(name)
    if parts := re.fullmatch(r"(key|coin|die)[ _]?([0-9])", name) or re.fullmatch(r"(light|dark)[ _](\w+)", name):
        return "-".join(parts.groups())
    # Squares are upper case, and every other name is lower case.
    return name.upper() if re.fullmatch(r"[a-z][0-9]+", name) else _SPELLINGS.get(name, name)


def _laid_over(defaults: dict[str, Any], given: dict[str, Any]) -> dict[str, Any]:
    data = {section: {key: _tidied(value) for key, value in keys.items()} for section, keys in defaults.items()}
    seen = set()
    for heading, keys in given.items():
        section = tidy_key(heading)
        if not isinstance(keys, dict):
            cure = (
                f"Write it as a heading, [{section}], with its keys below." if section in _KEYS else _home_of(section)
            )
            raise UserError(f"{heading!r} stands outside any section. {cure or 'Put it under its [section].'}")
        if section not in _KEYS:
            raise UserError(f"There is no section {heading!r}. {_nearest(section, _KEYS)}")
        for typed, value in keys.items():
            if (key := tidy_key(typed)) not in _KEYS[section]:
                raise UserError(f"[{section}] has no key {typed!r}. {_home_of(key) or _nearest(key, _KEYS[section])}")
            if (section, key) in seen:
                raise UserError(f"{section}.{key} is given twice, spelt differently. Remove one of them.")
            seen.add((section, key))
            data[section][key] = _checked(section, key, value)
    unused = {section for section, _ in seen} & {"direct", "shift", "serial"} - {data["leds"]["driver"]}
    if unused and ("switches", "wiring") not in seen:
        raise UserError(f'[{min(unused)}] would go unused. Add wiring = "{min(unused)}" under [switches].')
    return data


def _checked(section: str, key: str, typed: Any) -> Any:
    # A path keeps its case.
    value = typed.strip() if (section, key) == ("serial", "port") and isinstance(typed, str) else _tidied(typed)
    try:
        msgspec.convert(value, _KEYS[section][key])
    except msgspec.ValidationError:
        shown = msgspec.json.format(msgspec.json.encode(typed), indent=0).decode()
        raise UserError(f"{section}.{key} cannot be {shown:.80}. Use {_cure(_KEYS[section][key])}.") from None
    return value


def _home_of(key: str) -> str:
    sections = [f"[{section}]" for section, keys in _KEYS.items() if key in keys]
    return f"It belongs under {' or '.join(sections)}." if sections else ""


def _nearest(word: str, choices: Collection[str]) -> str:
    close = get_close_matches(word.lower(), choices, n=1)
    return f"Did you mean {close[0]}?" if close else f"Use one of: {', '.join(choices)}."


def _cure(kind: Any) -> str:
    if get_origin(kind) is Literal:
        return "one of: " + ", ".join(f'"{choice}"' for choice in get_args(kind))
    if metadata := getattr(kind, "__metadata__", None):
        return str(metadata[0].description)
    return _PLAIN_CURES[(get_args(kind) or [kind])[0]]


def _check_timing(config: Config) -> None:
    timing = config.timing
    for key in ("still_ms", "touch_ms"):
        if getattr(timing, key) > timing.wait_ms:
            raise UserError(f"timing.{key} is longer than a throw waits in all. Lower it, or raise timing.wait_ms.")
