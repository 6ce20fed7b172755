"""The config's sections and keys. Each type's description is the cure that a wrong value is given."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from ur_pi.game import MOST_DICE, Rules, Side, rule_set

NOTHING = "-"
BUTTONS = ("roll", "undo", "menu")
KEYS = tuple(f"key-{roll}" for roll in range(MOST_DICE + 1))
COINS = tuple(f"coin-{number}" for number in range(1, MOST_DICE + 1))
EXTRA_LIGHTS = (
    *(f"{side}-{end}" for side in Side for end in ("start", "home")),
    *(f"die-{number}" for number in range(1, MOST_DICE + 1)),
)

Pin = Annotated[int, Meta(ge=2, le=27, description="a BCM pin number from 2 to 27")]
Pins = Annotated[tuple[Pin, ...], Meta(min_length=1, description="a list of BCM pin numbers from 2 to 27")]
Milliseconds = Annotated[int, Meta(ge=0, le=60_000, description="whole milliseconds, from 0 to 60000")]
Byte = Annotated[int, Meta(ge=1, le=254, description="a byte such as 0xC0")]
HexColour = Annotated[str, Meta(pattern=r"^#[0-9a-f]{6}\Z", description='a colour in quotes, such as "#ffb400"')]
DiceName = Literal["button", "coins", "keys"]
GuidanceName = Literal["everything", "lifted", "mistakes"]


class RulesSection(Struct, frozen=True):
    name: str
    board: str | None = None
    route: str | None = None
    pieces: int | None = None
    dice: int | None = None
    none_marked: int | None = None
    safe_rosettes: bool | None = None
    again_on_rosette: bool | None = None
    again_on_capture: bool | None = None
    opening: str | None = None
    entry: str | None = None

    def build(self) -> Rules:
        return rule_set(**{key: value for key, value in structs.asdict(self).items() if value is not None})


class PlaySection(Struct, frozen=True):
    dice: DiceName
    dice_choices: Annotated[tuple[DiceName, ...], Meta(description='a list of any of "button", "coins" and "keys"')]
    careful: bool
    guidance_light: GuidanceName
    guidance_dark: GuidanceName
    sleep_minutes: Annotated[int, Meta(ge=0, description="whole minutes, or 0 for never")]
    sound: bool
    computer: Literal["nobody", "light", "dark"]
    level: Annotated[int, Meta(ge=1, le=5, description="a whole number from 1 to 5")]
    coach: Literal["nobody", "light", "dark", "both"]


class TimingSection(Struct, frozen=True):
    scan_ms: Annotated[int, Meta(ge=1, le=50, description="whole milliseconds, from 1 to 50")]
    debounce_scans: Annotated[int, Meta(ge=1, le=20, description="a whole number from 1 to 20")]
    still_ms: Milliseconds
    touch_ms: Milliseconds
    wait_ms: Milliseconds
    double_press_ms: Milliseconds
    grace_ms: Milliseconds


class MatrixSection(Struct, frozen=True):
    lanes: Pins
    positions: Pins
    grid: Annotated[tuple[tuple[str, ...], ...], Meta(description='a list of rows such as ["A1", "A2"]')]
    settle_us: Annotated[int, Meta(ge=0, le=2000, description="whole microseconds, from 0 to 2000")]


class ButtonsSection(Struct, frozen=True):
    roll: Pin
    undo: Pin
    menu: Pin
    key_0: Pin


class CoinsSection(Struct, frozen=True):
    pins: Annotated[tuple[Pin, Pin, Pin, Pin], Meta(description="a list of four BCM pin numbers from 2 to 27")]
    marked: Literal["low", "high"]


class BuzzerSection(Struct, frozen=True):
    enabled: bool
    pin: Pin


class LedsSection(Struct, frozen=True):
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
    matrix: MatrixSection
    buttons: ButtonsSection
    coins: CoinsSection
    buzzer: BuzzerSection
    leds: LedsSection
    palette: PaletteSection
    web: WebSection

    @property
    def single_switches(self) -> dict[str, tuple[int, bool]]:
        """The switches in use that have a pin of their own: the pin, and its level while they are closed."""
        switches = {name: (getattr(self.buttons, name), False) for name in BUTTONS}
        if self.play.dice == "keys":
            switches[KEYS[0]] = (self.buttons.key_0, False)
        if self.play.dice == "coins":
            for coin, pin in zip(COINS, self.coins.pins, strict=True):
                switches[coin] = (pin, self.coins.marked == "high")
        return switches

    @property
    def lights(self) -> tuple[str, ...]:
        return tuple(light for light in dict.fromkeys(self.leds.order) if light != NOTHING)
