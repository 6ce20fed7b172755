"""The config's sections and keys. Each type's description is the cure that a wrong value is given."""

from collections.abc import Collection, Iterable
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct, structs

from ur_pi.config.play import DiceName, PlaySection
from ur_pi.config.rules import RulesSection
from ur_pi.game import MOST_DICE, Side

NOTHING = "-"
SPI_MOSI = 10
BUTTONS = ("roll", "undo", "menu")
KEYS = tuple(f"key-{roll}" for roll in range(MOST_DICE + 1))
COINS = tuple(f"coin-{number}" for number in range(1, MOST_DICE + 1))
CONTROLS = (*BUTTONS, *KEYS, *COINS)
"""Every switch that is not a square."""
DICE_SWITCHES = {"button": (), "coins": COINS, "keys": KEYS}
EXTRA_LIGHTS = (
    *(f"{side}-{end}" for side in Side for end in ("start", "home")),
    *(f"die-{number}" for number in range(1, MOST_DICE + 1)),
)

Pin = Annotated[int, Meta(ge=2, le=27, description="a BCM pin number from 2 to 27")]
Pins = Annotated[tuple[Pin, ...], Meta(min_length=1, description="a list of BCM pin numbers from 2 to 27")]
PinOrNothing = Annotated[Pin | Literal["-"], Meta(description='a BCM pin number from 2 to 27, or "-" for none')]
Level = Literal["low", "high"]
Names = Annotated[tuple[str, ...], Meta(description='a list of names in quotes, such as ["A1", "A2"]')]
Grid = Annotated[tuple[tuple[str, ...], ...], Meta(description='a list of rows such as ["A1", "A2"]')]
Milliseconds = Annotated[int, Meta(ge=0, le=60_000, description="whole milliseconds, from 0 to 60000")]
Byte = Annotated[int, Meta(ge=1, le=254, description="a byte such as 0xC0")]
HexColour = Annotated[str, Meta(pattern=r"^#[0-9a-f]{6}\Z", description='a colour in quotes, such as "#ffb400"')]


class TimingSection(Struct, frozen=True):
    scan_ms: Annotated[int, Meta(ge=1, le=50, description="whole milliseconds, from 1 to 50")]
    debounce_scans: Annotated[int, Meta(ge=1, le=20, description="a whole number from 1 to 20")]
    still_ms: Milliseconds
    touch_ms: Milliseconds
    wait_ms: Milliseconds
    double_press_ms: Milliseconds
    grace_ms: Milliseconds


class SwitchesSection(Struct, frozen=True):
    wiring: Literal["matrix", "direct", "shift", "serial"]


class MatrixSection(Struct, frozen=True):
    lanes: Pins
    positions: Pins
    grid: Grid
    active: Level
    settle_us: Annotated[int, Meta(ge=0, le=2000, description="whole microseconds, from 0 to 2000")]


class DirectSection(Struct, frozen=True):
    pins: Pins
    inputs: Names
    active: Level


class ShiftSection(Struct, frozen=True):
    load: Pin
    clock: Pin
    data: Pin
    inputs: Names
    active: Level


class SerialSection(Struct, frozen=True):
    port: Annotated[str, Meta(pattern=r"^[^\x00-\x1f]+\Z", description='"auto", or a port in quotes, such as "COM3"')]
    baud: Annotated[int, Meta(ge=57_600, le=4_000_000, description="the firmware's speed, from 57600 to 4000000")]
    grid: Grid
    inputs: Names
    active: Level


class ButtonsSection(Struct, frozen=True):
    roll: PinOrNothing
    undo: PinOrNothing
    menu: PinOrNothing
    key_0: PinOrNothing


class CoinsSection(Struct, frozen=True):
    pins: Annotated[tuple[Pin, Pin, Pin, Pin], Meta(description="a list of four BCM pin numbers from 2 to 27")]
    marked: Annotated[
        Level | tuple[Level, Level, Level, Level], Meta(description='"low" or "high", or a list with one for each coin')
    ]


class BuzzerSection(Struct, frozen=True):
    enabled: bool
    pin: Pin


class LedsSection(Struct, frozen=True):
    driver: Literal["auto", "neopixel_spi", "neopixel", "serial"]
    pin: Pin
    supply_ma: Annotated[int, Meta(ge=100, le=100_000, description="whole milliamps, from 100 to 100000")]
    brightness: Annotated[float, Meta(ge=0.05, le=1, description="a number from 0.05 to 1")]
    gamma: Annotated[float, Meta(ge=1, le=3, description="a number from 1 to 3")]
    colour_order: Annotated[
        str, Meta(pattern=r"^(rgb|rbg|grb|gbr|brg|bgr)w?\Z", description='an order such as "GRB" or "GRBW"')
    ]
    bit0: Byte
    bit1: Byte
    order: Annotated[tuple[str, ...], Meta(description='a list of lights such as ["A1", "A2"]')]


class PaletteSection(Struct, frozen=True):
    light: HexColour
    dark: HexColour
    rosette: HexColour
    target: HexColour
    capture: HexColour
    home: HexColour
    dice: HexColour
    warning: HexColour


class WebSection(Struct, frozen=True):
    port: Annotated[int, Meta(ge=0, le=65535, description="a port number up to 65535")]
    network: bool


class Config(Struct, frozen=True):
    rules: RulesSection
    play: PlaySection
    timing: TimingSection
    switches: SwitchesSection
    matrix: MatrixSection
    direct: DirectSection
    shift: ShiftSection
    serial: SerialSection
    buttons: ButtonsSection
    coins: CoinsSection
    buzzer: BuzzerSection
    leds: LedsSection
    palette: PaletteSection
    web: WebSection

    @property
    def grid(self) -> tuple[tuple[str, ...], ...]:
        """What is at each crossing, a row for each lane. Empty if the wiring has no matrix."""
        return getattr(getattr(self, self.switches.wiring), "grid", ())

    @property
    def inputs(self) -> tuple[str, ...]:
        """What is on each of the wiring's inputs: the crossings row by row, and then those outside any matrix."""
        plain: tuple[str, ...] = getattr(getattr(self, self.switches.wiring), "inputs", ())
        return (*(name for row in self.grid for name in row), *plain)

    def with_inputs(self, names: Iterable[str]) -> "Config":
        """The same wiring with other switches on its inputs."""
        section, rest = getattr(self, self.switches.wiring), iter(names)
        if self.grid:
            section = structs.replace(section, grid=tuple(tuple(next(rest) for _ in row) for row in self.grid))
        if hasattr(section, "inputs"):
            section = structs.replace(section, inputs=tuple(rest))
        return structs.replace(self, **{self.switches.wiring: section})

    @property
    def active_level(self) -> bool:
        """The level of one of the wiring's inputs while its switch is closed."""
        return bool(getattr(self, self.switches.wiring).active == "high")

    def closed_level(self, switch: str) -> bool:
        if switch in COINS:
            marked = self.coins.marked
            return (marked if isinstance(marked, str) else marked[COINS.index(switch)]) == "high"
        return self.active_level and switch in self.inputs

    def own_pins(self, dice: Collection[str]) -> dict[str, int]:
        """The buttons, and the keys and coins of these kinds of dice, that have a pin of the Pi to themselves."""
        if self.switches.wiring == "serial":
            return {}
        pins = {name.replace("_", "-"): pin for name, pin in structs.asdict(self.buttons).items() if pin != NOTHING}
        pins.update(zip(COINS, self.coins.pins, strict=True))
        wanted = (*BUTTONS, *(name for kind in dice for name in DICE_SWITCHES[kind]))
        return {name: pins[name] for name in wanted if name in pins and name not in self.inputs}

    @property
    def single_switches(self) -> dict[str, tuple[int, bool]]:
        """The switches in use that have a pin of their own: the pin, and its level while they are closed."""
        return {name: (pin, self.closed_level(name)) for name, pin in self.own_pins([self.play.dice]).items()}

    @property
    def dice_kinds(self) -> tuple[str, ...]:
        """The kinds of dice that may be chosen. Loading drops the choices that the wiring cannot read."""
        return tuple(kind for kind in get_args(DiceName) if kind in (self.play.dice, *self.play.dice_choices))

    @property
    def led_driver(self) -> str:
        if self.leds.driver != "auto":
            return self.leds.driver
        return "serial" if self.switches.wiring == "serial" else "neopixel_spi"

    @property
    def uses_spi(self) -> bool:
        return self.led_driver == "neopixel_spi" or (self.led_driver == "neopixel" and self.leds.pin == SPI_MOSI)

    @property
    def uses_serial(self) -> bool:
        return "serial" in (self.switches.wiring, self.led_driver)

    @property
    def needs_pi(self) -> bool:
        return not self.switches.wiring == self.led_driver == "serial"

    @property
    def lights(self) -> tuple[str, ...]:
        return tuple(light for light in dict.fromkeys(self.leds.order) if light != NOTHING)
