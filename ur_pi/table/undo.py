"""How far Undo goes back."""

from typing import NamedTuple

from ur_pi.game import Game, Move, OutOfTurnError, Side


class TakenBack(NamedTuple):
    moves: list[Move]
    """In the order of play. The throw of the first one stands."""
    rolls: list[int]
    """The throws after that one."""


def take_back(game: Game, computer: Side | None) -> TakenBack:
    """Go back to the last move that a person chose. OutOfTurnError, with nothing changed, if there is none."""
    turns, open_roll = list(game.turns), game.roll
    if {turn.side for turn in turns if turn.move} == {computer}:
        raise OutOfTurnError("Only the computer has moved, so there is no move of yours to take back.")
    while game.undo().side is computer:
        pass
    undone = turns[len(game.turns) :]
    rolls = [turn.roll for turn in undone[1:]] + ([] if open_roll is None else [open_roll])
    return TakenBack([turn.move for turn in undone if turn.move], rolls)
