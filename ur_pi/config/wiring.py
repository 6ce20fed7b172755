"""Checks that the configured switches, lights and pins can be a real board."""

from collections import Counter
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from ur_pi.config.schema import EXTRA_LIGHTS, KEYS, NOTHING, Config
from ur_pi.errors import UserError
from ur_pi.game import Board

SPI_PINS = range(7, 12)
FIXED_PULL_UPS = (2, 3)
SPI_TRANSFER_BYTES = 450
"""The pixel bytes that fit one 4096-byte SPI transfer, with its two resets. A second transfer would tear the frame."""


def fit_to_board(config: Config, reference: Config) -> Config:
    """Check the grid and the LED order against the rules' board.

    Where they are the reference build's, another board's squares take the places of the squares that it lacks.
    """
    board, usual = config.rules.build().board, reference.rules.build().board
    spare = (square for square in usual.squares if square not in board.squares)
    stand_ins = dict(zip(spare, (square for square in board.squares if square not in usual.squares), strict=True))
    matrix, leds = config.matrix, config.leds
    if matrix.grid == reference.matrix.grid:
        matrix = replace(matrix, grid=tuple(tuple(stand_ins.get(name, name) for name in row) for row in matrix.grid))
    if leds.order == reference.leds.order:
        leds = replace(leds, order=tuple(stand_ins.get(name, name) for name in leds.order))
    config = replace(config, matrix=matrix, leds=leds)
    _check_grid(config, board)
    _check_leds(config, board)
    return config


def check_pins(config: Config) -> None:
    matrix = config.matrix
    pulled_down = [("matrix.positions", pin) for pin in matrix.positions]
    uses = [("matrix.lanes", pin) for pin in matrix.lanes] + pulled_down
    for name, (pin, closed_level) in config.single_switches.items():
        uses.append(("coins.pins" if name.startswith("coin") else f"buttons.{name.replace('-', '_')}", pin))
        if closed_level:
            pulled_down.append(uses[-1])
    if config.buzzer.enabled:
        uses.append(("buzzer.pin", config.buzzer.pin))
    users: dict[int, str] = {}
    for key, pin in uses:
        if pin in SPI_PINS:
            raise UserError(f"{key} uses GPIO {pin}, but the LEDs' SPI bus takes GPIO 7 to 11. Use another pin.")
        if pin in users:
            raise UserError(f"GPIO {pin} is in both {users[pin]} and {key}. Give one of them another pin.")
        if pin in FIXED_PULL_UPS and (key, pin) in pulled_down:
            raise UserError(f"{key} must be pulled down, but GPIO {pin} has a fixed pull-up. Use another pin.")
        users[pin] = key


def _check_grid(config: Config, board: Board) -> None:
    matrix = config.matrix
    if len(matrix.grid) != len(matrix.lanes) or any(len(row) != len(matrix.positions) for row in matrix.grid):
        raise UserError(
            f"matrix.grid does not fit the pins. Give it {len(matrix.lanes)} rows, one for each of matrix.lanes, "
            f"with {len(matrix.positions)} names in each, one for each of matrix.positions."
        )
    names = [name for row in matrix.grid for name in row if name != NOTHING]
    _check_names("matrix.grid", names, board, KEYS[1:])
    if doubled := [name for name, count in Counter(names).items() if count > 1]:
        raise UserError(f'matrix.grid has {doubled[0]} twice. Write "{NOTHING}" for a crossing with no switch.')
    if config.play.dice == "keys" and (missing := [key for key in KEYS[1:] if key not in names]):
        raise UserError(f"matrix.grid lacks {', '.join(missing)}. Add them, or choose other dice in play.dice.")


def _check_leds(config: Config, board: Board) -> None:
    leds = config.leds
    _check_names("leds.order", config.lights, board, EXTRA_LIGHTS)
    if len(leds.order) > (most := SPI_TRANSFER_BYTES // len(leds.colour_order)):
        raise UserError(f"leds.order has {len(leds.order)} pixels, but one SPI transfer holds {most}. Use fewer.")
    if leds.bit0.bit_count() >= leds.bit1.bit_count():
        raise UserError("leds.bit1 must be a longer pulse than leds.bit0. Try bit0 = 0xC0 and bit1 = 0xF0.")


def _check_names(key: str, names: Sequence[str], board: Board, extras: Collection[str]) -> None:
    for name in names:
        if name not in board.squares and name not in extras:
            raise UserError(
                f"{key} has {name!r}, which the {board.name} board does not. "
                f'Use its squares ({" ".join(board.squares)}), {", ".join(extras)} or "{NOTHING}".'
            )
    if missing := [square for square in board.squares if square not in names]:
        raise UserError(f"{key} lacks {', '.join(missing)}. Every square of the {board.name} board must be in it.")
