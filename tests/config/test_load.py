import re

import pytest

from ur_pi.config import default_path, default_text, load_config, parse_config
from ur_pi.errors import UserError
from ur_pi.game import RULE_SETS, rule_set
from ur_pi.settings import table_settings
from ur_pi.table import Timing


def test_the_defaults_are_the_reference_build():
    config = parse_config("")
    assert config.matrix.lanes == (17, 27, 22)
    assert config.matrix.positions == (18, 23, 24, 25, 12, 16, 20, 21)
    assert config.single_switches == {"roll": (4, False), "undo": (2, False), "menu": (3, False)}
    assert (config.coins.pins, config.buttons.key_0, config.buzzer.pin) == ((5, 6, 13, 19), 15, 26)
    assert len(config.lights) == 28
    assert table_settings(config).timing == Timing()


def test_the_commented_house_rules_can_be_switched_on_and_are_finkels():
    text, count = re.subn(r"(?m)^# (\w+ = )", r"\1", default_text())
    assert count == 10
    assert parse_config(text).rules.build() == RULE_SETS["finkel"]


def test_house_rules_hold_unless_another_set_is_asked_for():
    text = '[rules]\nname = "blitz"\nroute = "murray"\npieces = 3'
    assert parse_config(text, rules="blitz").rules.build() == rule_set("blitz", route="murray", pieces=3)
    assert parse_config(text, rules="aseb").rules.build() == RULE_SETS["aseb"]


@pytest.mark.parametrize("rules", ["aseb", "bridge"])
def test_other_boards_fit_the_reference_wiring(rules):
    config = parse_config(default_text(), rules=rules)
    squares = set(RULE_SETS[rules].board.squares)
    assert squares <= {name for row in config.matrix.grid for name in row}
    assert squares <= set(config.lights)


def test_a_config_as_people_type_it_is_found_in_the_usual_place():
    default_path().parent.mkdir()
    text = default_text().replace('"A1"', '"a1"').replace("[17,", '["GPIO17",').replace('"finkel"', '"Finkel"')
    default_path().write_bytes(
        text.replace("careful = false", "careful = true").replace("\n", "\r\n").encode("utf-8-sig")
    )
    assert load_config(None) == parse_config("play.careful = true")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[play]\ndice = coins", r"line 2.*`ur-pi config`"),
        ("[plya]", "no section 'plya'. Did you mean play?"),
        ("careful = true", r"belongs under \[play\]"),
        ('rules = "blitz"', r"heading, \[rules\]"),
        ("leds.brightnes = 1", "no key 'brightnes'. Did you mean brightness?"),
        ("leds.careful = true", r"belongs under \[play\]"),
        ("leds.brightness = 60", "leds.brightness cannot be 60. Use a number from 0.05 to 1"),
        ("leds.brightness = nan", "leds.brightness"),
        ('play.careful = "yes"', "play.careful .* true or false"),
        ('play.dice = "cubes"', 'play.dice .* "button", "coins", "keys"'),
        ('rules.pieces = "7"', "rules.pieces .* whole number"),
        ("rules.pieces = 99", "pieces cannot be 99"),
        ('rules.name = "chess"', "finkel, stellar"),
        ('palette.dark = "blue"', "palette.dark .*#ffb400"),
        ("buttons.roll = 40", "buttons.roll .* BCM"),
        ("buttons.roll = 17", "GPIO 17 is in both matrix.lanes and buttons.roll"),
        ("buzzer.pin = 10", "SPI"),
        ('play.dice = "coins"\ncoins.marked = "high"\ncoins.pins = [2, 6, 13, 19]\nbuttons.undo = 5', "fixed pull-up"),
        ("matrix.lanes = [17, 27]", "matrix.grid .* 2 rows"),
        ('leds.order = ["A1"]', "leds.order lacks A2"),
        ('leds.order = ["A9"]', "leds.order has 'A9'"),
        ("leds.bit0 = 0xFE", "longer pulse"),
        ("timing.still_ms = 5000", "timing.wait_ms"),
        (default_text().replace('"key-1"', '"A1"'), "A1 twice"),
        (default_text().replace('"key-1"', '"-"').replace('"button"', '"keys"'), "lacks key-1"),
        (default_text().replace('"light-home",', '"-",' * 80), "151 pixels"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_config_names_the_file_the_key_and_the_cure(text, message):
    with pytest.raises(UserError, match=f"^my.toml: .*{message}"):
        parse_config(text, "my.toml")
