"""The pins of the Pi's header that a config uses, and whether it can."""

from collections.abc import Collection
from typing import NamedTuple

from ur_pi.config.schema import COINS, KEYS, NOTHING, SPI_MOSI, Config
from ur_pi.errors import UserError

SPI_PINS = range(7, 12)
FIXED_PULL_UPS = (2, 3)
NEOPIXEL_PINS = (10, 12, 18, 21)
HEADER = (27, 28, 3, 5, 7, 29, 31, 26, 24, 21, 19, 23, 32, 33, 8, 10, 36, 11, 12, 35, 38, 40, 15, 16, 18, 22, 37, 13)
"""The header position of each GPIO."""


class PinUse(NamedTuple):
    gpio: int
    key: str
    signal: str
    pulled_down: bool = False
    dice: str = ""
    """The kind of dice that the pin is claimed for, or "" if it always is."""

    @property
    def header(self) -> int:
        return HEADER[self.gpio]


def pin_table(config: Config, dice: Collection[str] | None = None) -> list[PinUse]:
    """Every pin in use with these kinds of dice, or else with all that the config offers."""
    uses = _wiring_pins(config)
    for name, pin in config.own_pins(config.dice_kinds if dice is None else dice).items():
        if name in COINS:
            uses.append(PinUse(pin, "coins.pins", f"Coin sensor {name[-1]}", config.closed_level(name), "coins"))
        elif name in KEYS:
            uses.append(PinUse(pin, "buttons.key_0", "Dice key 0", dice="keys"))
        else:
            uses.append(PinUse(pin, f"buttons.{name}", f"{name.capitalize()} button"))
    if config.buzzer.enabled and config.switches.wiring != "serial":
        uses.append(PinUse(config.buzzer.pin, "buzzer.pin", "Buzzer"))
    if config.led_driver == "neopixel_spi":
        uses.append(PinUse(SPI_MOSI, "leds.driver", "LED data"))
    elif config.led_driver == "neopixel":
        uses.append(PinUse(config.leds.pin, "leds.pin", "LED data"))
    return uses


def lane_name(config: Config, index: int) -> str:
    """A matrix's lane wire goes by the letter of its squares, where they share one."""
    letters = {name[0] for name in config.grid[index] if name[0].isupper()}
    return letters.pop() if len(letters) == 1 else str(index + 1)


def check_pins(config: Config, dice: Collection[str]) -> None:
    if config.led_driver == "neopixel" and config.leds.pin not in NEOPIXEL_PINS:
        raise UserError(f"leds.pin is GPIO {config.leds.pin}, which neopixel cannot drive. Use 10, 12, 18 or 21.")
    users: dict[int, str] = {}
    for pin, key, _, pulled_down, _ in pin_table(config, dice):
        if config.uses_spi and pin in SPI_PINS and not key.startswith("leds."):
            raise UserError(f"{key} uses GPIO {pin}, but the LEDs' SPI bus takes GPIO 7 to 11. Use another pin.")
        if users.get(pin) == key:
            raise UserError(f"GPIO {pin} is in {key} twice. Give one of them another pin.")
        if pin in users:
            raise UserError(
                f"GPIO {pin} is in both {users[pin]} and {key}. Give one of them another pin{_or_do_without(key)}."
            )
        if pulled_down and pin in FIXED_PULL_UPS:
            raise UserError(f"{key} must be pulled down, but GPIO {pin} has a fixed pull-up. Use another pin.")
        users[pin] = key


def _or_do_without(key: str) -> str:
    if key in ("buttons.undo", "buttons.menu"):
        return f', or do without that button: {key} = "{NOTHING}"'
    return ", or set buzzer.enabled = false" if key == "buzzer.pin" else ""


def _wiring_pins(config: Config) -> list[PinUse]:
    high, matrix, shift = config.active_level, config.matrix, config.shift
    match config.switches.wiring:
        case "matrix":
            return [
                *(PinUse(pin, "matrix.lanes", f"Lane {lane_name(config, at)}") for at, pin in enumerate(matrix.lanes)),
                *(PinUse(pin, "matrix.positions", f"Position {n}", high) for n, pin in enumerate(matrix.positions, 1)),
            ]
        case "direct":
            return [
                PinUse(pin, "direct.pins", "Spare" if name == NOTHING else f"Switch {name}", config.closed_level(name))
                for pin, name in zip(config.direct.pins, config.inputs, strict=True)
            ]
        case "shift":
            return [
                PinUse(shift.load, "shift.load", "74HC165 load"),
                PinUse(shift.clock, "shift.clock", "74HC165 clock"),
                PinUse(shift.data, "shift.data", "74HC165 data", high),
            ]
    return []
