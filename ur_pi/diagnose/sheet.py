"""A config's wiring as plain text, to print and take to the bench."""

from collections.abc import Iterator, Sequence

from ur_pi.config import NOTHING, Config, places
from ur_pi.config.pins import HEADER, SPI_PINS, lane_name, pin_table

_POWER = {1: "3.3 V", 17: "3.3 V", 2: "5 V", 4: "5 V", **dict.fromkeys((6, 9, 14, 20, 25, 30, 34, 39), "Ground")}


def wiring_sheet(config: Config) -> str:
    parts = [_switches(config), _leds(config)]
    if config.uses_serial and places.has_stock_firmware(config):
        parts.insert(0, _arduino(config))
    if pin_table(config):
        parts.insert(0, _header(config))
    return "\n\n".join("\n".join(line.rstrip() for line in part) for part in parts)


def _header(config: Config) -> Iterator[str]:
    signals = dict.fromkeys(SPI_PINS, "(taken by SPI)") if config.uses_spi else {}
    signals |= {use.gpio: use.signal for use in pin_table(config)}

    def pin(number: int) -> tuple[str, str]:
        if number in _POWER:
            return _POWER[number], ""
        return f"GPIO {HEADER.index(number)}", signals.get(HEADER.index(number), "")

    yield "The Pi's header. Pin 1 is at the SD card's end, in the row farther from the edge."
    yield ""
    for odd in range(1, 40, 2):
        (left, left_use), (right, right_use) = pin(odd), pin(odd + 1)
        yield f"{left_use:>16}  {left:>7}  {odd:>2} {odd + 1:<2}  {right:<7}  {right_use}"


def _arduino(config: Config) -> Iterator[str]:
    pins: dict[str, str] = {}
    if config.switches.wiring == "serial":
        pins |= {pin: f"Position {at + 1}" for at, pin in enumerate(places.ARDUINO_POSITIONS)}
        pins |= {pin: f"Lane {lane_name(config, at)}" for at, pin in enumerate(places.ARDUINO_LANES)}
        pins |= dict(zip(places.ARDUINO_INPUTS, config.serial.inputs, strict=False))
        pins[places.ARDUINO_BUZZER] = "Buzzer" if config.buzzer.enabled else NOTHING
    if config.led_driver == "serial":
        pins[places.ARDUINO_PIXELS] = "LED data"
    yield "The Arduino's pins."
    yield ""
    yield from (f"  {pin:<4} {signal}" for pin, signal in pins.items() if signal != NOTHING)


def _switches(config: Config) -> Iterator[str]:
    rail = "3.3 V" if config.active_level else "ground"
    if config.grid:
        stripe = "lane" if config.switches.wiring == "matrix" and not config.active_level else "position"
        yield f"Each switch is wired lane, switch, diode, position, with the diode's stripe toward the {stripe}."
        rows = [(f"Lane {lane_name(config, at)}", row) for at, row in enumerate(config.grid)]
        yield from _table("Position", [str(at + 1) for at in range(len(config.grid[0]))], rows)
    elif config.switches.wiring == "shift":
        yield f"Each switch joins its input to {rail}, against a resistor. Chip 1 is the one nearest the Pi."
        chips = [(f"Chip {at // 8 + 1}", config.inputs[at : at + 8]) for at in range(0, len(config.inputs), 8)]
        yield from _table("Input", [f"D{bit}" for bit in range(7, -1, -1)], chips)
    elif config.switches.wiring == "direct":
        yield f"Each switch joins its pin to {rail}."
    else:
        yield f"The firmware's inputs, from 0: {' '.join(config.inputs)}"
    if config.own_pins([]):
        yield from ("", "Each button with a pin of its own joins it to ground.")


def _leds(config: Config) -> Iterator[str]:
    leds = config.leds
    yield f'The {len(leds.order)} pixels from the data input, capped at {leds.supply_ma} mA. "{NOTHING}" stays dark.'
    yield ""
    for at in range(0, len(leds.order), 12):
        yield f"  {at + 1:>3}: {' '.join(leds.order[at : at + 12])}"


def _table(corner: str, headings: Sequence[str], rows: Sequence[tuple[str, Sequence[str]]]) -> Iterator[str]:
    width = max(len(name) for _, row in rows for name in row) + 1
    yield ""
    for label, cells in ((corner, headings), *rows):
        yield f"  {label:<9}" + "".join(cell.ljust(width) for cell in cells)
