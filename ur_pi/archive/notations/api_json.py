"""A game in the JSON form that `ur-pi replay` and the HTTP API share."""

from ur_pi.game import Game, Move, Turn


def game_record(game: Game) -> dict[str, object]:
    record: dict[str, object] = {"rules": game.rules.name, "winner": game.winner}
    if game.resigned:
        record["resigned"] = game.resigned
    return {**record, "turns": [turn_record(turn) for turn in game.turns]}


def turn_record(turn: Turn) -> dict[str, object]:
    return {"side": turn.side, "roll": turn.roll, **move_record(turn.move)}


def move_record(move: Move | None) -> dict[str, object]:
    if move is None:
        return {"from": None, "to": None, "capture": False}
    return {"from": move.source, "to": move.target, "capture": move.capture}
