"""The one TOML file. defaults.toml holds every default, and a user's file is laid over it."""

from ur_pi.config.load import default_path, default_text, load_config, parse_config
from ur_pi.config.schema import BUTTONS, COINS, CONTROLS, DICE_SWITCHES, EXTRA_LIGHTS, KEYS, NOTHING, Config

__all__ = [
    "BUTTONS",
    "COINS",
    "CONTROLS",
    "DICE_SWITCHES",
    "EXTRA_LIGHTS",
    "KEYS",
    "NOTHING",
    "Config",
    "default_path",
    "default_text",
    "load_config",
    "parse_config",
]
