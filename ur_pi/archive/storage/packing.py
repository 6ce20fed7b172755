"""A stored game as the JSON in a database row.

These structs are the format of schema version 1. They spell out the board and the route, so that a game opens whole
even if a later release changes or drops its rule set. A new field needs a default.
"""

from typing import Any, Literal

import msgspec

from ur_pi.archive.stored import StoredGame, players
from ur_pi.errors import UserError
from ur_pi.game import ROUTES, RULE_SETS, Board, Game, GameError, Position, Route, Rules, Side


class _PackedRules(msgspec.Struct):
    name: str
    board: str
    squares: tuple[str, ...]
    rosettes: tuple[str, ...]
    route: str
    light: tuple[str, ...]
    dark: tuple[str, ...]
    pieces: int
    dice: int
    none_marked: int
    safe_rosettes: bool
    again_on_rosette: bool
    again_on_capture: bool
    opening: Literal["light", "roll-off"]
    entry: Literal["thrown", "first"]


_SETTINGS = _PackedRules.__struct_fields__[_PackedRules.__struct_fields__.index("pieces") :]


class _Packed(msgspec.Struct):
    key: str
    started: float
    names: dict[Side, str]
    notes: dict[str, Any]
    rules: _PackedRules
    start: Position | None
    roll_off: tuple[int, ...]
    turns: list[tuple[int, str | None]]
    """Each turn's roll, and the place that it moved from."""
    roll: int | None
    winner: Side | None


class Bookmark(msgspec.Struct):
    """The one row that is no game."""

    current: str | None = None
    """The key of the game on the board."""
    unbegun: str | None = None
    """That game, packed, until its first throw earns it a row and a number."""
    remembered: dict[str, Any] = {}


class Summary(msgspec.Struct, frozen=True):
    """A line in a list of games, ready for JSON."""

    number: int
    key: str
    started: float
    names: dict[Side, str]
    rules: str
    house_rules: bool
    """Whether the rules differ from the set that they are named after."""
    turns: int
    winner: Side | None


def pack(stored: StoredGame) -> bytes:
    game = stored.game
    return msgspec.json.encode(
        _Packed(
            key=stored.key,
            started=stored.started,
            # A lone surrogate, which JSON from a browser can hold, has no UTF-8.
            names={side: name.encode(errors="replace").decode() for side, name in stored.names.items()},
            notes=dict(stored.notes),
            rules=_pack_rules(game.rules),
            start=game.start,
            roll_off=game.roll_off,
            turns=[(turn.roll, turn.move.source if turn.move else None) for turn in game.turns],
            roll=game.roll,
            winner=game.winner,
        )
    )


def unpack(body: bytes, number: int | None) -> StoredGame:
    try:
        packed = msgspec.json.decode(body, type=_Packed)
        game = Game(_unpack_rules(packed.rules), packed.start)
        for total in packed.roll_off:
            game.throw(total)
        for roll, source in packed.turns:
            game.throw(roll)
            if source is not None:
                game.play(source)
        if packed.roll is not None:
            game.throw(packed.roll)
    except (msgspec.DecodeError, GameError) as error:
        raise UserError(f"Game {number} cannot be read by this release ({error}). Upgrade ur-pi.") from None
    return StoredGame(packed.key, game, packed.names, packed.notes, number, packed.started)


def summarise(body: bytes, number: int) -> Summary:
    packed = msgspec.json.decode(body, type=_Packed)
    rules = _unpack_rules(packed.rules)
    names, turns = players(packed.names, packed.notes), len(packed.turns)
    return Summary(number, packed.key, packed.started, names, rules.name, rules.is_house, turns, packed.winner)


def _pack_rules(rules: Rules) -> _PackedRules:
    board, route = rules.board, rules.route
    layout = board.name, board.squares, tuple(sorted(board.rosettes)), route.name, route.light, route.dark
    return _PackedRules(rules.name, *layout, **{key: getattr(rules, key) for key in _SETTINGS})


def _unpack_rules(packed: _PackedRules) -> Rules:
    board = Board(packed.board, packed.squares, frozenset(packed.rosettes))
    route = Route(packed.route, board, packed.light, packed.dark)
    if route == ROUTES.get(route.name):
        route = ROUTES[route.name]
    rules = Rules(packed.name, route, **{key: getattr(packed, key) for key in _SETTINGS})
    # A named set has its table of moves worked out already.
    return rules if rules.is_house else RULE_SETS[rules.name]
