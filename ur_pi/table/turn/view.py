"""The view of a turn. Nothing here changes the state."""

from dataclasses import replace

from ur_pi.game import START, Move, Side
from ur_pi.referee import Repair, Watch, move_in_hand, nearest_repair, repair_to
from ur_pi.table.seats import COMPUTER, side_of
from ur_pi.table.settings import DiceKind, Guidance
from ur_pi.table.turn.ahead import Ahead, moves_ahead
from ur_pi.table.turn.flags import suspected_swap
from ur_pi.table.turn.state import SetUp, TurnStage, TurnState
from ur_pi.table.view import Phase, View
from ur_pi.table.words import prompts
from ur_pi.table.words.board import Story, describe

_PHASES = {
    TurnStage.THROW_DUE: Phase.THROW,
    TurnStage.DICE_WANTED: Phase.THROW,
    TurnStage.SEAT_CHOOSING: Phase.THINKING,
    TurnStage.MOVE_DUE: Phase.CHOOSING,
}


def view_of(state: TurnState) -> View:
    watch, prompt = state.watch, state.prompt
    setting_up = state.set_up is SetUp.UNDER_WAY and not state.set_out
    view = _at_rest(state)
    if state.way_back or setting_up:
        view = _wrong(state, view, repair_to(watch, None))
    elif move := watch.shown:
        view = replace(_shown(state, view, move), warning=_blunder(state, move))
    elif not watch.legal:
        view = _unsettled(state, view)
    story = Story(
        state.settings.dice,
        refused=state.refused is not None,
        leading_back=state.way_back is not None,
        undone=state.way_back.undone if state.way_back else None,
        lifted=watch.lifted,
        setting_up=setting_up,
        dice_wanted=state.dice.wanted,
    )
    # A question stands alone.
    messages = prompt.messages if prompt.asking and prompt.messages else (*prompt.messages, *describe(view, story))
    throw_invited = view.phase in (Phase.THROW, Phase.SHOWN)
    coins = state.dice.preview(state.game.dice, state.settings.dice) if throw_invited else None
    return replace(view, messages=messages, coins=coins)


def only_in_hand(watch: Watch) -> bool:
    """Whether pieces have only been lifted, and for a move that is allowed."""
    return watch.closed <= watch.standing and move_in_hand(watch) is not None


def _at_rest(state: TurnState) -> View:
    game, watch, hint = state.game, state.watch, _hint(state)
    everything = state.refused or (game.moves and state.seat.names_moves)
    return View(
        game.copy(),
        _PHASES[state.stage],
        owners=_owners(watch, None),
        due=game.turn,
        check=state.flags.check,
        guidance=Guidance.EVERYTHING if everything else state.settings.guidance[game.turn],
        throw=state.reveal,
        asking=state.prompt.asking,
        since=state.since,
        touched_at=watch.changed_at,
        refused_at=state.refused_at,
        greeting=state.greeting,
        moves=tuple(watch.moves),
        computer=side_of(COMPUTER, state.seats),
        hint=hint if hint != watch.shown else None,
        suspect=state.suspects.squares,
        ignored=watch.ignored,
        seats=state.seats,
    )


def _shown(state: TurnState, view: View, move: Move) -> View:
    watch = state.watch
    return replace(
        view,
        phase=Phase.SHOWN,
        move=move,
        in_air=watch.capture_unseen,
        owners=_owners(watch, move),
        due=move.next_side,
        check=suspected_swap(watch) or view.check,
    )


def _unsettled(state: TurnState, view: View) -> View:
    watch, in_hand = state.watch, move_in_hand(state.watch)
    if state.settings.dice is DiceKind.KEYS and (ahead := next(moves_ahead(state.game, watch, state.seats), None)):
        return _unkeyed(state, view, ahead)
    if only_in_hand(watch) and not state.refused:
        return replace(view, phase=Phase.IN_HAND, move=in_hand)
    repair = nearest_repair(watch, state.game.rules.route)
    one_lifted = len(repair.put_on) == 1 and not repair.take_off
    if state.refused or state.grace_over or one_lifted:
        return _wrong(state, view, repair)
    if in_hand:
        return replace(view, phase=Phase.IN_HAND, move=in_hand)
    return _shown(state, view, repair.goal) if repair.goal and repair.goal == watch.settled_on else view


def _unkeyed(state: TurnState, view: View, ahead: Ahead) -> View:
    owners = _owners(state.watch, ahead.finished)
    if ahead.landed:
        owners[ahead.begun.target] = ahead.begun.side
    messages = prompts.unkeyed(ahead.begun, ahead.roll if ahead.landed else None, state.refused is not None)
    return replace(view, phase=Phase.UNKEYED, owners=owners, due=ahead.begun.side, messages=messages)


def _wrong(state: TurnState, view: View, repair: Repair) -> View:
    goal, put_on = repair.goal, dict(repair.put_on)
    unfinished = goal and (goal.goes_home or (goal.capture and goal.target not in state.watch.disturbed))
    if goal and unfinished and len(repair.take_off) == 1 and not put_on:
        # The stray piece is the one that was meant to capture or go home.
        put_on[goal.target] = goal.side
    take_off = {square: _likely_owner(state, square, put_on) for square in repair.take_off}
    owners = {**_owners(state.watch, goal), **take_off}
    return replace(view, phase=Phase.WRONG, move=goal, owners=owners, take_off=take_off, put_on=put_on)


def _owners(watch: Watch, move: Move | None) -> dict[str, Side]:
    owners = dict(watch.owners)
    if move and (not move.capture or move.source == START or move.target in watch.disturbed | watch.ignored):
        owners[move.target] = move.side
    occupied = watch.closed | (watch.ignored - {move.source} if move else watch.ignored)
    return {square: side for square, side in owners.items() if square in occupied}


def _likely_owner(state: TurnState, square: str, put_on: dict[str, Side]) -> Side:
    """Whose a stray piece is: the side that lacks one, or else the only side that goes there, or the mover."""
    if square in state.flags.left_over:
        return state.flags.left_over[square]
    route = state.game.rules.route
    for sides in (set(put_on.values()), {side for side in Side if square in route.squares(side)}):
        if len(sides) == 1:
            return sides.pop()
    return state.game.turn


def _hint(state: TurnState) -> Move | None:
    if not (state.coached and state.opinions.hint_wanted):
        return None
    moves = state.game.moves
    return next((move for move in moves if len(moves) == 1 or move.source == state.opinions.best), None)


def _blunder(state: TurnState, move: Move) -> float | None:
    """The chance of winning that a coached side's move gives away, if it is a blunder."""
    return (state.opinions.blunders or {}).get(move.source) if state.coached else None
