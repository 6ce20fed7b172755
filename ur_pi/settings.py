"""Turns the config into the plain values that the table and the lights take."""

from msgspec.structs import asdict

from ur_pi.config import Config
from ur_pi.game import Side
from ur_pi.lights import Colour, Palette
from ur_pi.table import DiceKind, Guidance, TableSettings, Timing


def table_settings(config: Config) -> TableSettings:
    play = config.play
    return TableSettings(
        dice=DiceKind(play.dice),
        careful=play.careful,
        guidance={Side.LIGHT: Guidance(play.guidance_light), Side.DARK: Guidance(play.guidance_dark)},
        timing=Timing(**asdict(config.timing)),
        sleep_ms=play.sleep_minutes * 60_000,
    )


def palette(config: Config) -> Palette:
    return Palette(**{name: _colour(code) for name, code in asdict(config.palette).items()})


def _colour(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return red, green, blue
