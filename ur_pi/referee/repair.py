"""The shortest way from a wrong board to a right one."""

from dataclasses import dataclass, field

from ur_pi.game import MOST_DICE, START, Move, Route, Side
from ur_pi.referee.watch import Watch


@dataclass(frozen=True)
class Repair:
    goal: Move | None = None
    """The move that the board will show afterwards; None for the sealed position."""
    take_off: tuple[str, ...] = ()
    put_on: dict[str, Side] = field(default_factory=dict)


def repair_to(watch: Watch, goal: Move | None) -> Repair:
    owners = {**watch.owners, goal.target: goal.side} if goal else watch.owners
    wanted = watch.outcome(goal) if goal else watch.standing
    put_on = {square: owners[square] for square in sorted(wanted - watch.closed)}
    return Repair(goal, tuple(sorted(watch.closed - wanted)), put_on)


def move_in_hand(watch: Watch) -> Move | None:
    """The legal move that accounts for every lifted piece: its own, its victim's, or both."""
    lifted = watch.lifted
    return next((move for move in watch.moves if lifted and lifted <= {move.source, move.target}), None)


def nearest_repair(watch: Watch, route: Route) -> Repair:
    """The repair that moves fewest pieces. Among equals, the one that finishes what the player was doing."""
    if entry := _miscounted_entry(watch, route):
        return repair_to(watch, entry)
    meant = [move for move in (watch.settled_on, move_in_hand(watch)) if move]
    # A piece that was knocked off must not be mistaken for a capture or a piece gone home.
    others = [move for move in watch.moves if not watch.closes_nothing(move)]
    repairs = (repair_to(watch, goal) for goal in (*meant, None, *others))
    return min(repairs, key=lambda repair: len(repair.take_off) + len(repair.put_on))


def _miscounted_entry(watch: Watch, route: Route) -> Move | None:
    entry = next((move for move in watch.moves if move.source == START), None)
    added = watch.closed - watch.standing
    if entry and len(added) == 1 and not watch.lifted:
        return entry if added <= set(route.squares(entry.side)[: MOST_DICE + 1]) else None
    return None
