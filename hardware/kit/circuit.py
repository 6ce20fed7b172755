"""Every lead of the reference build, from the default config. Drawings and tables read it here."""

from itertools import cycle, pairwise
from typing import NamedTuple

from hardware.kit.design import LANES, config
from ur_pi.config import KEYS
from ur_pi.config.pins import pin_table
from ur_pi.drivers.header import PinUse

PI = "Pi header"
DRIVER = "Driver board"
GRID = "Grid"
THREE_VOLTS = 17
GROUNDS = {"driver": 20, "buttons": 6, "coins": 39}
"""The header pin that each group of parts takes its ground from."""

PIXEL_MA = 60
SUPPLY_MA = 6000
FUSE_HOLD_MA, FUSE_TRIP_MA = 1850, 3700
LOADS_MA = {
    "Pi Zero 2 W, 3 or 4, with nothing on its USB ports": 1500,
    "Four coin sensors, through the Pi's 3.3 V": 80,
    "Buzzer": 40,
}
"""Allowances, not measurements."""

Pin = tuple[str, str]
"""A part and one of its terminals."""


class Lead(NamedTuple):
    start: Pin
    end: Pin
    colour: str
    stage: str


def pins(key: str) -> list[PinUse]:
    return [use for use in pin_table(config) if use.key.startswith(key)]


def header(use: PinUse) -> Pin:
    return PI, f"{use.header}: GPIO {use.gpio}"


def ground(stage: str) -> Pin:
    return PI, f"{GROUNDS[stage]}: ground"


def crossings() -> dict[str, tuple[PinUse, PinUse]]:
    """The lane and the position of each switch in the matrix."""
    return {
        name: (lane, position)
        for lane, row in zip(pins("matrix.lanes"), config.matrix.grid, strict=True)
        for position, name in zip(pins("matrix.positions"), row, strict=True)
    }


def leads() -> list[Lead]:
    return [*_power(), *_lights(), *_matrix(), *_buttons(), *_coins()]


def facts() -> object:
    uses = [(use.signal, use.key, use.gpio, use.header) for use in pin_table(config)]
    return uses, config.matrix.grid, config.matrix.active, config.leds.supply_ma


def _power() -> list[Lead]:
    return [
        Lead(("Jack", "centre"), (DRIVER, "POWER 5V"), "red", "driver"),
        Lead(("Jack", "sleeve"), (DRIVER, "POWER GND"), "black", "driver"),
        Lead(("Power plug", "5 V"), (DRIVER, "TO PI 5V"), "red", "driver"),
        Lead(("Power plug", "ground"), (DRIVER, "TO PI GND"), "black", "driver"),
        *(Lead(header(use), (DRIVER, f"FROM PI {use.signal[-1]}"), "orange", "driver") for use in pins("matrix.lanes")),
        Lead(header(*pins("leds")), (DRIVER, "FROM PI DATA"), "green", "driver"),
        Lead(header(*pins("buzzer")), (DRIVER, "FROM PI BUZZER"), "violet", "driver"),
        Lead(ground("driver"), (DRIVER, "FROM PI GND"), "black", "driver"),
    ]


def _lights() -> list[Lead]:
    return [
        Lead((f"{start}, {'LIGHTS' if start == DRIVER else 'OUT'}", wire), (f"{end}, IN", wire), colour, "lights")
        for start, end in pairwise([DRIVER, *(f"Strip {lane}" for lane in LANES)])
        for wire, colour in (("5 V", "red"), ("data", "green"), ("ground", "black"))
    ]


def _matrix() -> list[Lead]:
    ribbon = cycle(["brown", "red", "orange", "yellow", "green", "blue", "violet", "grey", "white", "black"])
    starts = {use: (DRIVER, f"SQUARES {use.signal[-1]}") for use in pins("matrix.lanes")}
    starts |= {use: header(use) for use in pins("matrix.positions")}
    return [Lead(start, (GRID, use.signal), next(ribbon), "squares") for use, start in starts.items()]


def _buttons() -> list[Lead]:
    wires = []
    for use in pins("buttons"):
        wires.append(Lead(header(use), (use.signal, "lug 1"), "yellow", "buttons"))
        wires.append(Lead(ground("buttons"), (use.signal, "lug 2"), "black", "buttons"))
    for key in KEYS[1:]:
        lane, position = crossings()[key]
        part = f"Dice key {key[-1]}"
        wires.append(Lead((GRID, lane.signal), (part, "lug 1"), "orange", "buttons"))
        wires.append(Lead((GRID, position.signal), (part, "diode on lug 2"), "blue", "buttons"))
    return wires


def _coins() -> list[Lead]:
    return [
        Lead(start, (use.signal, terminal), colour, "coins")
        for use in pins("coins")
        for start, terminal, colour in (
            ((PI, f"{THREE_VOLTS}: 3.3 V"), "VCC", "red"),
            (ground("coins"), "GND", "black"),
            (header(use), "DO", "yellow"),
        )
    ]
