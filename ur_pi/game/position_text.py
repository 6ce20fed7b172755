"""A position as people write one: each side's pieces as steps along its route, or as squares."""

from collections.abc import Sequence
from dataclasses import replace

from ur_pi.game.boards import HOME, START, Side
from ur_pi.game.errors import PositionError
from ur_pi.game.game import Game
from ur_pi.game.position import Position
from ur_pi.game.rules import MOST_PIECES, Rules

Place = int | str
"""A step, a square, "start" or "home"."""

EXAMPLE = "A2 B4 / B2 / light / 3"


def write_position(position: Position, roll: int | None = None) -> str:
    """As in RGN's Position tag, and then any roll."""
    sides = (" ".join(map(str, position.steps(side))) for side in Side)
    return " / ".join([*sides, position.turn, *([] if roll is None else [str(roll)])])


def read_position(rules: Rules, text: str) -> tuple[Game, int | None]:
    """A game that stands there, and any roll. The text may still be inside its RGN tag."""
    text = text.strip().lower()
    if text.startswith("[position"):
        text = text.removeprefix("[position").strip(' "]')
    match [list(map(_place, part.split())) for part in text.replace(",", " ").split("/")]:
        case [light, dark, ["light" | "dark" as turn]]:
            return game_at(rules, light, dark, Side(turn)), None
        case [light, dark, ["light" | "dark" as turn], [int(roll)]]:
            return game_at(rules, light, dark, Side(turn)), roll
    raise PositionError(
        f"This is not Light's pieces, Dark's pieces, the side that is due and any roll. Write a position like {EXAMPLE}"
    )


def game_at(rules: Rules, light: Sequence[Place], dark: Sequence[Place], turn: Side) -> Game:
    """Steps alone list every piece, and so say how many a side has. With squares, the rest wait at start."""
    sides = [[_step(rules, side, place) for place in places] for side, places in zip(Side, (light, dark), strict=True)]
    if not (light and dark and all(isinstance(place, int) for place in (*light, *dark))):
        sides = [steps + [0] * (rules.pieces - len(steps)) for steps in sides]
    elif len(light) == len(dark) <= MOST_PIECES:
        rules = replace(rules, pieces=len(light))
    return Game(rules, Position(tuple(sides[0]), tuple(sides[1]), turn))


def _place(word: str) -> Place:
    return int(word) if word.isascii() and word.isdigit() and len(word) < 4 else word


def _step(rules: Rules, side: Side, place: Place) -> int:
    if isinstance(place, int):
        return place
    places = (START, *rules.route.squares(side), HOME)
    steps = [step for step, name in enumerate(places) if name.lower() == place.lower()]
    if not steps:
        known = " ".join(dict.fromkeys(places))
        raise PositionError(f"{place[:40]!r} is not on {side.label}'s route. Use a step, or one of: {known}.")
    if len(steps) > 1:
        raise PositionError(f"{side.label} crosses {place.upper()} twice. Write its step: {steps[0]} or {steps[1]}.")
    return steps[0]
