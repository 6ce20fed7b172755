"""Where a switch is wired, in the words that a maker would look for it by."""

from ur_pi.config.pins import HEADER, lane_name
from ur_pi.config.schema import SPI_MOSI, Config

ARDUINO_POSITIONS = tuple(f"D{number}" for number in range(2, 10))
ARDUINO_LANES = ("D10", "D11", "D12", "A0")
ARDUINO_INPUTS = ("A1", "A2", "A3", "A4")
ARDUINO_PIXELS, ARDUINO_BUZZER = "D13", "A5"


def has_stock_firmware(config: Config) -> bool:
    """Whether the serial inputs are laid out as in hardware/firmware. Only then are their pins known."""
    rows = [len(row) for row in config.serial.grid]
    return rows == [len(ARDUINO_POSITIONS)] * len(ARDUINO_LANES) and len(config.serial.inputs) <= len(ARDUINO_INPUTS)


def pi_pin(gpio: int) -> str:
    return f"GPIO {gpio}, header pin {HEADER[gpio]}"


def lane_wire(config: Config, index: int) -> str:
    return f"lane {lane_name(config, index)}{_on(config, config.matrix.lanes, ARDUINO_LANES, index)}"


def position_wire(config: Config, index: int) -> str:
    return f"position {index + 1}{_on(config, config.matrix.positions, ARDUINO_POSITIONS, index)}"


def input_place(config: Config, index: int) -> str:
    """Of one of `config.inputs`."""
    if index < (crossings := sum(map(len, config.grid))):
        lane, position = divmod(index, len(config.grid[0]))
        return f"lane {lane_name(config, lane)}, position {position + 1}"
    match config.switches.wiring:
        case "direct":
            return pi_pin(config.direct.pins[index])
        case "shift":
            return f"chip {index // 8 + 1}, input D{7 - index % 8}"
    return f"the Arduino's {ARDUINO_INPUTS[index - crossings]}" if has_stock_firmware(config) else f"input {index}"


def switch_place(config: Config, name: str) -> str:
    if name in config.inputs:
        return input_place(config, config.inputs.index(name))
    return pi_pin(config.own_pins(config.dice_kinds)[name])


def led_place(config: Config) -> str:
    if config.led_driver == "serial":
        return f"the Arduino's {ARDUINO_PIXELS}"
    return pi_pin(SPI_MOSI if config.uses_spi else config.leds.pin)


def buzzer_place(config: Config) -> str:
    return f"the Arduino's {ARDUINO_BUZZER}" if config.switches.wiring == "serial" else pi_pin(config.buzzer.pin)


def _on(config: Config, gpios: tuple[int, ...], arduino: tuple[str, ...], index: int) -> str:
    if config.switches.wiring == "matrix":
        return f" ({pi_pin(gpios[index])})"
    return f" (the Arduino's {arduino[index]})" if has_stock_firmware(config) else ""
