"""People with real dice often move first and key the throw afterwards. This finds the moves that they made."""

from collections.abc import Iterator
from typing import NamedTuple

from ur_pi.game import Game, Move
from ur_pi.referee import Watch, occupied_after, only_lifts
from ur_pi.table.seats import Seats


class Ahead(NamedTuple):
    finished: Move | None
    """The open throw's move, which the board showed before the next one began."""
    roll: int
    begun: Move
    landed: bool


def moves_ahead(game: Game, watch: Watch, seats: Seats) -> Iterator[Ahead]:
    """Each way in which a throw that was not keyed explains a board that is otherwise wrong, likeliest first."""
    if watch.legal or game.in_roll_off:
        return
    rules = game.rules
    for finished in watch.seen if game.moves else [None]:
        position = rules.after(game.position, finished) if finished else game.position
        standing = watch.outcome(finished) if finished else watch.standing
        # A seat cannot name its move before its throw is keyed.
        for roll in () if seats[position.turn].names_moves else game.dice.rolls:
            for move in rules.moves(position, roll):
                if standing != watch.closed == occupied_after(standing, move) - watch.ignored:
                    yield Ahead(finished, roll, move, landed=not only_lifts(move))
                elif watch.closed < standing and standing - watch.closed <= {move.source, move.target}:
                    yield Ahead(finished, roll, move, landed=False)
