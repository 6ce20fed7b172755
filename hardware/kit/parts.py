"""What to buy, and the stage of the guide that uses it."""

from typing import NamedTuple

from hardware.kit import circuit, magnets
from hardware.kit.body import PIECES, STOCK, TRAYS
from hardware.kit.design import HARDWARE, LANES, board, config, size
from ur_pi.config import COINS, KEYS

STAGES = ("driver", "test", "pieces", "lights", "squares", "console", "buttons", "coins", "close")
SOME = 0
"""The quantity of something that is not counted, such as glue."""

SQUARES = len(board.squares)
MATRIX_KEYS = len(KEYS[1:])
MATRIX_LEADS = len(circuit.pins("matrix"))
BUTTONS = len(circuit.pins("buttons"))
SCREWS = 2 * len(size.screws)
TEST_PIXELS = round(size.pitch / size.pixel_pitch)


class Part(NamedTuple):
    name: str
    """As the guide has it, in bold."""
    rating: str
    dollars: float
    """For all that is bought."""
    uses: dict[str, float]
    buy: str = ""
    """Where that is more than is used."""
    unit: str = ""


def _driver(name: str, rating: str, dollars: float) -> Part:
    return Part(name, rating, dollars, {"driver": 1})


def _some(name: str, rating: str, dollars: float, stages: str) -> Part:
    return Part(name, rating, dollars, dict.fromkeys(stages.split(), SOME))


ELECTRONICS = [
    _driver("Pi", "Zero 2 W with its header fitted. A Pi 3 or 4 also fits. A Pi 5 needs a larger supply", 20),
    _driver("microSD card", "16 GB or more", 7),
    _driver(
        "supply",
        f"5 V, {circuit.SUPPLY_MA / 1000:g} A, regulated, overload-proof, safety-listed; 5.5 x 2.1 mm plug, centre +",
        14,
    ),
    _driver("jack", f"5.5 x 2.1 mm with leads, 5 A, for a {size.jack} mm hole", 2),
    _driver("power plug", "Micro-USB to two bare wires, 22 AWG. USB-C for a Pi 4", 3),
    _driver("perfboard", f"{size.driver_room[0]} x {size.driver_room[1]} mm, 2.54 mm pitch", 1),
    _driver("level shifter", "U1: 74AHCT125, 14-pin DIP. The T matters: a 74AHC or 74HC will not do", 1),
    _driver("fuse", f"F1: resettable, through-hole, {circuit.FUSE_HOLD_MA / 1000:g} A hold", 0.5),
    _driver("1000 µF capacitor", "C1: electrolytic, 10 V or more, up to 16 mm tall", 0.5),
    _driver("100 nF capacitor", "C2: ceramic", 0.1),
    _driver("330 Ω resistor", "R1: 1/4 W", 0.1),
    _driver("1 kΩ resistor", "R2: 1/4 W", 0.1),
    _driver("transistor", "Q1: 2N3904, or any small NPN", 0.2),
    _driver("buzzer", "BZ1: 5 V and active, which means that it sounds on plain DC", 1),
    _driver("2-way terminal", "Screw terminal, 5.08 mm pitch", 0.5),
    _driver("3-way terminal", "Screw terminal, 5.08 mm pitch", 0.5),
    Part(
        "diode", "1N4148, through-hole", 2, {"driver": 1, "test": 1, "squares": SQUARES, "buttons": MATRIX_KEYS}, "30"
    ),
    Part(
        "reed",
        "Normally open, {}-{} AT; glass {} mm long and up to {} mm thick; {}-{} mm from tip to tip".format(
            *magnets.REED_AT, *size.reed_glass, *size.reed_lengths
        ),
        9,
        {"test": 1, "squares": SQUARES},
        "30",
    ),
    Part(
        "magnet",
        f"{size.magnet[0]} x {size.magnet[1]} mm {magnets.GRADE} neodymium disc, with its poles on the flat faces",
        6,
        {"test": 1, "pieces": PIECES},
    ),
    Part(
        "strip",
        f"WS2812B, 5 V, {1000 / size.pixel_pitch:.0f} a metre, {size.strip[0]} mm wide, self-adhesive, not waterproof",
        10,
        {"test": TEST_PIXELS, "lights": len(config.leds.order)},
        "2 m",
        "pixels",
    ),
    Part(
        "arcade button",
        f"For a {size.roll_button} mm hole; up to {size.roll_button_room[1]} mm deep",
        2,
        {"buttons": 1},
    ),
    Part(
        "small button",
        f"Momentary, normally open, for a {size.small_button} mm hole; up to {size.small_button_room[1]} mm deep",
        5,
        {"buttons": BUTTONS - 1 + MATRIX_KEYS},
    ),
    Part(
        "coin sensor",
        "TCRT5000 module for 3.3 V, about 32 x 14 mm, with a DO pin, and a trimmer on the side away from the sensor",
        4,
        {"coins": len(COINS)},
    ),
    Part("long lead", "Female-to-female jumper, 1 m", 6, {"squares": MATRIX_LEADS}),
    Part(
        "short lead",
        "Female-to-female jumper, 30 cm",
        3,
        {"driver": 3, "test": 2, "buttons": BUTTONS + 1, "coins": 3 * len(COINS) + 2},
        "40",
    ),
    Part(
        "hook-up wire",
        f"24 AWG stranded, up to {size.lead_wire} mm thick, in three colours",
        5,
        {"test": 1, "lights": 1.5, "squares": 2.5, "buttons": 1},
        "3 m of each colour",
        "m",
    ),
    Part("bare wire", f"Tinned copper, {size.bare_wire} mm", 3, {"driver": 0.5, "test": 0.2, "squares": 3}, "5 m", "m"),
    _some("heat-shrink", "2 mm and 4 mm", 2, "test squares buttons coins"),
]

FIXINGS = [
    Part(
        "long screw",
        f"M{size.screw} x {size.screw_length} with a nut, in brass or nylon: steel bends the field",
        4,
        {"test": 2, "close": SCREWS},
    ),
    Part(
        "post", f"M{size.screw} x {size.console_height} standoff, female at both ends", 3, {"console": len(size.posts)}
    ),
    Part("short screw", f"M{size.screw} x 8", 1, {"console": len(size.posts), "close": len(size.posts)}),
    Part("Pi spacer", f"M{size.pi_screw} x 5 nylon standoff, with its screws or nuts", 2, {"console": 4}),
    Part("rubber foot", f"Self-adhesive, {size.foot} mm tall", 3, {"pieces": 4 * TRAYS, "console": 8}),
    _some("epoxy", "Two-part, 30 minute", 6, "test pieces squares"),
    _some("glue", "Wood glue for plywood, or cyanoacrylate gel for PLA", 3, "pieces lights console coins"),
    _some("hot glue", "One stick", 0.5, "test squares coins"),
    _some("clear tape", "Any office tape", 1, "test lights squares"),
    _some("double-sided tape", "Thin, and a few foam pads", 4, "console close"),
    _some("paint", "Acrylic: matt carbon black and white, and for looks dark blue and red", 8, "pieces coins close"),
]

_SHEET_DOLLARS = {"ply": 7, "thin-ply": 10, "opal": 12}
FILAMENT = [("White PLA, 1 kg", 20), ("Dark PLA, 1 kg", 20)]


def sheets() -> list[tuple[str, int, float]]:
    """Each stock, with how many full sheets the laser files take and their cost."""
    counts = {stock: len(list(HARDWARE.glob(f"laser/{stock}-*.svg"))) for stock in STOCK}
    return [(STOCK[stock], count, count * _SHEET_DOLLARS[stock]) for stock, count in counts.items()]


_DRIVER_LEGS = {"U1": 14, "Q1": 3, "R1, R2, C1, C2, F1, D1 and BZ1": 2 * 7, "terminals": 5, "leads": 3}
JOINTS = {
    "driver": (sum(_DRIVER_LEGS.values()), ", ".join(f"{legs} for {name}" for name, legs in _DRIVER_LEGS.items())),
    "test": (3 + 2 + 3, "3 in the cell, 2 leads and 3 strip pads"),
    "lights": (3 * (2 * len(LANES) - 1), "3 at each strip's end but the last"),
    "squares": (3 * SQUARES + MATRIX_LEADS, "3 a square, and 1 a lead"),
    "buttons": (2 * BUTTONS + 3 * MATRIX_KEYS, "2 a button, and 3 for a key that has a diode"),
    "coins": (2, "A splice for 3.3 V and one for ground"),
}
