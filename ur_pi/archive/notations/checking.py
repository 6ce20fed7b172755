"""Plays a record's turns, and raises a GameError with the reason for one that the rules forbid."""

from ur_pi.game import HOME, START, Game, GameError, IllegalMoveError, Move, OutOfTurnError, Side

MOST_TURNS = 10_000


def check_due(game: Game, side: Side) -> None:
    if game.winner:
        raise OutOfTurnError(f"{game.winner.label} has won, so the game cannot go on.")
    if game.in_roll_off:
        raise OutOfTurnError("The roll-off is not decided. Add its last totals to RollOff.")
    if side is not game.turn:
        again = game.turns and game.turns[-1].move and game.turns[-1].move.again
        raise OutOfTurnError(f"It is {game.turn.label}'s {'extra throw' if again else 'turn'}, not {side.label}'s.")
    if len(game.turns) >= MOST_TURNS:
        raise GameError(f"A record may have {MOST_TURNS:,} turns, and this has more.")


def throw(game: Game, side: Side, roll: int) -> None:
    """A pass, or else a throw that stays open."""
    check_nothing_open(game)
    check_due(game, side)
    game.throw(roll)


def check_nothing_open(game: Game) -> None:
    if game.roll is not None:
        raise IllegalMoveError(
            f"{game.turn.label} cannot pass with {game.roll}: a legal move, such as {game.moves[0]}, must be played."
        )


def move(game: Game, side: Side, roll: int | None, source: str, target: str) -> Move:
    """With no `roll`, the throw is what the move needs."""
    check_due(game, side)
    if roll is None:
        roll = _distance(game, source, target)
    if game.roll is None:
        game.dice.check(roll)
        # Asked first, because a throw that allows no move passes at once.
        if reason := game.rules.why_not(game.position, roll, source):
            raise IllegalMoveError(reason)
        game.throw(roll)
    elif roll != game.roll:
        raise IllegalMoveError(f"{side.label} threw {game.roll}, and this move is made with {roll}.")
    return game.play(source, target)


def _distance(game: Game, source: str, target: str) -> int:
    side, rules = game.turn, game.rules
    places = (START, *rules.route.squares(side), HOME)
    step = next((step for step in game.position.steps(side) if places[step] == source), None)
    if step is None:
        raise IllegalMoveError(rules.why_not(game.position, 1, source))
    if target not in places[step + 1 :]:
        raise IllegalMoveError(f"{target} is not ahead of {source} on {side.label}'s route.")
    if source == START and rules.entry == "first":
        raise IllegalMoveError("Every throw enters on the same square, so write the roll first, as in `3 A@A4`.")
    return places.index(target, step + 1) - step
