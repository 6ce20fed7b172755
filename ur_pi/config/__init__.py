"""The one TOML file. A user's file is laid over the defaults, which are in defaults.toml and in each driver."""

from ur_pi.config.defaults import default_text
from ur_pi.config.load import default_path, load_config, parse_config
from ur_pi.config.schema import BUTTONS, COINS, CONTROLS, DICE_SWITCHES, EXTRA_LIGHTS, KEYS, Config
from ur_pi.drivers.values import NOTHING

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
