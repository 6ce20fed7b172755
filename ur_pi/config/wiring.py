"""Checks that the configured switches and lights can be a real board."""

from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress

from msgspec.structs import replace

from ur_pi.config.pins import check_pins
from ur_pi.config.schema import CONTROLS, DICE_SWITCHES, EXTRA_LIGHTS, NOTHING, Config
from ur_pi.errors import UserError
from ur_pi.game import BOARDS, Board

SPI_TRANSFER_BYTES = 450
"""The pixel bytes that fit one 4096-byte SPI transfer, with its two resets. A second transfer would tear the frame."""
IDLE_MA = 1
"""What a dark pixel draws."""
_INPUT_KEYS = {
    "matrix": "matrix.grid",
    "direct": "direct.inputs",
    "shift": "shift.inputs",
    "serial": "serial.grid (with serial.inputs)",
}


def fit_to_board(config: Config) -> Config:
    """Where switches or lights are laid out as the `ur` board, another board's squares take the places of those
    that it lacks."""
    board, usual = config.rules.build().board, BOARDS["ur"]
    spare = (square for square in usual.squares if square not in board.squares)
    stand_ins = dict(zip(spare, (square for square in board.squares if square not in usual.squares), strict=True))

    def fitted(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(stand_ins.get(name, name) for name in names) if set(usual.squares) <= set(names) else names

    config = config.with_inputs(fitted(config.inputs))
    return replace(config, leds=replace(config.leds, order=fitted(config.leds.order)))


def check_wiring(config: Config) -> None:
    board, key = config.rules.build().board, _INPUT_KEYS[config.switches.wiring]
    _check_shape(config)
    names = [name for name in config.inputs if name != NOTHING]
    if doubled := [name for name, count in Counter(names).items() if count > 1]:
        missing = " or ".join(square for square in board.squares if square not in names)
        cure = f"One of them may be {missing}." if missing else f'Write "{NOTHING}" for an input with no switch.'
        raise UserError(f"{key} has {doubled[0]} twice. {cure}")
    _check_names(key, names, board, CONTROLS)
    if "roll" not in (*names, *config.own_pins([])):
        place = key if config.switches.wiring == "serial" else f"{key}, or give it a pin in buttons.roll"
        raise UserError(f"The board has no Roll button. Name roll in {place}.")
    check_dice(config, [config.play.dice])
    _check_names("leds.order", config.lights, board, EXTRA_LIGHTS)


def check_dice(config: Config, kinds: Collection[str]) -> None:
    """Whether the wiring can read all these kinds of dice at once."""
    wired = {*config.inputs, *config.own_pins(kinds)}
    if missing := [name for kind in kinds for name in DICE_SWITCHES[kind] if name not in wired]:
        key = _INPUT_KEYS[config.switches.wiring]
        raise UserError(f"{key} lacks {', '.join(missing)}. Add them, or choose other dice in play.dice.")
    check_pins(config, kinds)


def with_readable_dice(config: Config) -> Config:
    """Drop the choices of dice that have no switches, or whose pins are in use for something else."""
    readable: list[str] = []
    for kind in config.play.dice_choices:
        with suppress(UserError):
            check_dice(config, [config.play.dice, *readable, kind])
            readable.append(kind)
    return replace(config, play=replace(config.play, dice_choices=tuple(readable)))


def with_other_polarity(config: Config) -> Config | None:
    """None if its pins forbid that."""
    wiring, active = config.switches.wiring, "low" if config.active_level else "high"
    flipped = replace(config, **{wiring: replace(getattr(config, wiring), active=active)})
    with suppress(UserError):
        check_pins(flipped, flipped.dice_kinds)
        return flipped
    return None


def most_pixels(config: Config) -> int:
    return SPI_TRANSFER_BYTES // len(config.leds.colour_order)


def check_strip(config: Config) -> None:
    leds, pixels = config.leds, len(config.leds.order)
    if config.led_driver == "neopixel_spi" and pixels > (most := most_pixels(config)):
        raise UserError(f"leds.order has {pixels} pixels, but one SPI transfer holds {most}. Use fewer.")
    if leds.supply_ma <= pixels * IDLE_MA:
        raise UserError(f"leds.supply_ma is no more than {pixels} pixels draw while dark. Give them a larger supply.")
    if leds.bit0.bit_count() >= leds.bit1.bit_count():
        raise UserError("leds.bit1 must be a longer pulse than leds.bit0. Try bit0 = 0xC0 and bit1 = 0xF0.")


def patch_up(config: Config) -> Config:
    """The nearest config that can be opened: an input for every pin, and no wrong or doubled name."""
    matrix, squares = config.matrix, config.rules.build().board.squares
    rows = [*matrix.grid, *[()] * len(matrix.lanes)][: len(matrix.lanes)]
    config = replace(
        config,
        matrix=replace(matrix, grid=tuple(_padded(row, len(matrix.positions)) for row in rows)),
        direct=replace(config.direct, inputs=_padded(config.direct.inputs, len(config.direct.pins))),
        serial=replace(config.serial, grid=_squared(config.serial.grid)),
    )
    inputs, lights = config.inputs, (*squares, *EXTRA_LIGHTS)
    order = tuple(light if light in lights else NOTHING for light in config.leds.order) or (NOTHING,)
    return replace(config, leds=replace(config.leds, order=order)).with_inputs(
        name if name in (*squares, *CONTROLS) and inputs.index(name) == at else NOTHING
        for at, name in enumerate(inputs)
    )


def _padded(names: tuple[str, ...], length: int) -> tuple[str, ...]:
    return (*names, *[NOTHING] * length)[:length]


def _squared(grid: tuple[tuple[str, ...], ...]) -> tuple[tuple[str, ...], ...]:
    return tuple(_padded(row, max(map(len, grid))) for row in grid)


def _check_shape(config: Config) -> None:
    wiring, matrix, direct = config.switches.wiring, config.matrix, config.direct
    if wiring == "matrix" and [len(row) for row in matrix.grid] != [len(matrix.positions)] * len(matrix.lanes):
        raise UserError(
            f"matrix.grid does not fit the pins. Give it {len(matrix.lanes)} rows, one for each of matrix.lanes, "
            f"with {len(matrix.positions)} names in each, one for each of matrix.positions."
        )
    if wiring == "direct" and len(direct.inputs) != len(direct.pins):
        raise UserError(
            f"direct.inputs has {len(direct.inputs)} names for the {len(direct.pins)} pins of direct.pins. "
            "Give it one for each pin."
        )
    if wiring == "serial" and config.grid != _squared(config.grid):
        raise UserError(f'The rows of serial.grid differ in length. Write "{NOTHING}" for a crossing with no switch.')


def _check_names(key: str, names: Sequence[str], board: Board, extras: Collection[str]) -> None:
    for name in names:
        if name not in board.squares and name not in extras:
            raise UserError(
                f"{key} has {name!r}, which the {board.name} board does not. "
                f'Use its squares ({" ".join(board.squares)}), {", ".join(extras)} or "{NOTHING}".'
            )
    if missing := [square for square in board.squares if square not in names]:
        raise UserError(
            f"{key} lacks {', '.join(missing)}. Every square of the {board.name} board must be in it; "
            "`ur-pi calibrate` can fill it in."
        )
