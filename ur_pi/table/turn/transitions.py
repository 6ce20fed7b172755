"""Every change to the turn. Each function takes the state, changes it, and returns the effects.

A turn goes round these stages:

    THROW_DUE      --a throw is taken-->  MOVE_DUE, SEAT_CHOOSING, or for a pass THROW_DUE
    SEAT_CHOOSING  --AdviceGiven------->  MOVE_DUE
    MOVE_DUE       --a throw is taken-->  the move shown is sealed, and then as from THROW_DUE
    MOVE_DUE       --the board is still and shows the winning move-->  sealed, and the game is over
    any            --Undo-------------->  MOVE_DUE, on a way back

A press waits in the gate until the board is still and right, and is then taken or refused. If it is taken and brought
no dice, the turn stops in DICE_WANTED until DiceThrown. Moving pieces never changes the stage: it changes only what
the watch reads, and so what is shown.
"""

from dataclasses import replace

from ur_pi.game import START, Game, GameError, ImpossibleRollError, Move, OutOfTurnError
from ur_pi.messages import Message, as_message
from ur_pi.referee import Gate, Verdict, Watch
from ur_pi.table.effects import (
    Cue,
    DiceWanted,
    Effect,
    MovesTakenBack,
    Refusal,
    Sound,
    ThrowTaken,
    ThrowTakenBack,
    TurnPlayed,
)
from ur_pi.table.events import (
    AdviceGiven,
    Coins,
    Complaint,
    DiceThrown,
    Event,
    HintPress,
    KeyPress,
    MenuPress,
    RollPress,
    Squares,
    Throw,
    Total,
    UndoPress,
)
from ur_pi.table.notes import Notes
from ur_pi.table.settings import DiceKind, TableSettings
from ur_pi.table.turn.ahead import moves_ahead
from ur_pi.table.turn.dice import DiceState
from ur_pi.table.turn.flags import Owners, suspected_swap
from ur_pi.table.turn.state import Opinions, Prompt, Refused, SetUp, TurnStage, TurnState, WayBack
from ur_pi.table.turn.undo import take_back
from ur_pi.table.turn.view import only_in_hand
from ur_pi.table.view import Reveal
from ur_pi.table.words import prompts

Effects = list[Effect]


def start(game: Game, settings: TableSettings, now: int, notes: Notes, standing: Owners, watched: bool) -> TurnState:
    """`standing` is whose pieces are on the board, if they are left from another game."""
    watch = Watch(settings.timing.still_ms, now)
    state = TurnState(game, settings, watch, Gate(settings.timing, watch), dice=DiceState(notes.discarded), since=now)
    if notes.setting_up:
        state.set_up = SetUp.UNDER_WAY
    elif game.begun and not watched:
        state.set_up = SetUp.UNCHECKED
    _reveal_last_throw(state, now)
    _begin_turn(state, notes.choice)
    if not watched:
        watch.missed_the_start()
    state.flags = state.flags.with_left_over(standing, watch.owners)
    return state


def step(state: TurnState, event: Event, now: int) -> Effects:
    keys = state.settings.dice is DiceKind.KEYS
    match event:
        case Squares(closed):
            _sense(state, closed, now)
        case Coins(marked):
            state.dice = state.dice.with_coins(marked)
        case RollPress() if keys:
            state.prompt = state.prompt._replace(messages=prompts.keys_not_roll())
            show_throw_again(state, now)
        case KeyPress() if not keys:
            return _complain(state, now, *prompts.roll_not_keys())
        case KeyPress(roll, correction=True):
            return _correct(state, roll, now)
        case RollPress() | KeyPress() | Total():
            return _press(state, event, now)
        case DiceThrown(marked) if state.dice.wanted:
            return _take(state, state.game.dice.roll(marked), now, marked)
        case UndoPress():
            return _undo(state, now)
        case MenuPress() if state.asks_which_move:
            return _ask_which_move(state, Cue.CLICK)
        case HintPress():
            state.opinions = state.opinions._replace(hint_wanted=True)
            show_throw_again(state, now)
        # Advice may come late, for a throw that has been taken back.
        case AdviceGiven(choice, best, blunders, about) if state.question and about in (None, state.question):
            named = choice if state.seat.names_moves else None
            state.opinions = state.opinions._replace(named=named, best=best, blunders=blunders)
            if named:
                _expect(state)
        case Complaint(reason):
            return _complain(state, now, as_message(reason))
    return []


def tick(state: TurnState, now: int) -> Effects | None:
    """None if nothing has changed, as is so at most ticks."""
    watch, effects = state.watch, None
    if watch.tick(now):
        effects = _board_is_still(state)
    if state.suspects.tick(now) or _grace_runs_out(state, now):
        effects = effects or []
    if (throw := state.gate.waiting) is not None and (judged := _judge(state, throw, now)) is not None:
        effects = (effects or []) + judged
    return effects


def configure(state: TurnState, settings: TableSettings, said: tuple[Message, ...], squares: Squares, now: int) -> None:
    """`squares` are those that are believed under the new settings."""
    before, seats, named = state.settings, state.seats, state.notes.choice
    state.settings = settings
    state.suspects.forget(settings.ignored)
    if (seats, before.ignored) != (state.seats, settings.ignored):
        way_back = state.way_back
        _begin_turn(state, named)
        state.watch.sense(squares.closed, now)
        state.way_back = None if state.watch.at_rest else way_back
    elif before.coached != settings.coached:
        state.opinions = Opinions(named)
    if not state.prompt.asking:
        state.prompt = Prompt(said)


def cover(state: TurnState) -> None:
    """Another mode has taken the board."""
    state.gate.cancel()


def wait_for_stillness(state: TurnState, now: int) -> None:
    state.watch.stir(now)


def show_throw_again(state: TurnState, now: int) -> None:
    if state.reveal:
        state.reveal = replace(state.reveal, at=now)
    elif state.greeting:
        state.since = now


# The pieces


def _sense(state: TurnState, closed: frozenset[str], now: int) -> None:
    watch, before = state.watch, state.watch.closed
    if not watch.sense(closed, now):
        return
    state.prompt = Prompt()
    # Pieces that have stood right need no setting out, however soon one is lifted.
    if state.set_up is SetUp.UNCHECKED and watch.at_rest:
        state.set_up = SetUp.DONE
    state.suspects.changed(before ^ watch.closed, now)
    state.flags = state.flags.after_change(before ^ watch.closed, watch.closed)
    if state.way_back:
        _follow_way_back(state, state.way_back)
    if watch.legal:
        state.grace_over, state.refused = False, None
    elif state.refused is Refused.TOO_EARLY:
        # Nothing was wrong with the pieces, so the move that begins now has its usual grace.
        state.refused = None


def _follow_way_back(state: TurnState, way: WayBack) -> None:
    watch, move = state.watch, state.watch.shown
    if move and move == way.undone and move.capture:
        # An exchanged victim leaves the switches as they were: that is a step back, not the capture again.
        if move.source == START and move.target not in state.flags.check:
            watch.assume_opened(move.target, False)
            state.way_back = None
    elif watch.legal and not (way.by_way_of and move and (move == way.by_way_of or watch.closes_nothing(move))):
        state.way_back = None


def _board_is_still(state: TurnState) -> Effects:
    watch = state.watch
    if state.set_up is SetUp.UNCHECKED and watch.legal:
        state.set_up = SetUp.DONE
    elif state.set_up is SetUp.UNCHECKED or state.set_out:
        _set_up(state, SetUp.DONE if watch.legal else SetUp.UNDER_WAY)
    if watch.at_rest:
        state.sounded = frozenset()
    if (move := watch.shown) is None or state.way_back:
        return []
    if _wins(state.game, move):
        return _seal(state, move)
    return [] if watch.capture_unseen else _cues(state, move)


def _grace_runs_out(state: TurnState, now: int) -> bool:
    watch = state.watch
    if state.grace_over or watch.legal:
        return False
    state.grace_over = now - watch.changed_at >= state.settings.timing.grace_ms and not only_in_hand(watch)
    return state.grace_over


def _set_up(state: TurnState, set_up: SetUp) -> None:
    state.set_up = set_up
    _expect(state)


# A throw


def _press(state: TurnState, throw: Throw, now: int) -> Effects:
    if state.gate.is_double(now):
        return []
    if state.stage is TurnStage.DICE_WANTED:
        return _complain(state, now)
    state.greeting = False
    if not isinstance(throw, RollPress):
        try:
            state.game.dice.check(throw.roll)
        except ImpossibleRollError as error:
            return [Refusal(), *_complain(state, now, error.message)]
    state.gate.press(throw, now)
    return _judge(state, throw, now) or []


def _judge(state: TurnState, throw: Throw, now: int) -> Effects | None:
    """None while the throw waits."""
    ahead = None
    if isinstance(throw, KeyPress) and state.set_up is not SetUp.UNDER_WAY:
        moves = moves_ahead(state.game, state.watch, state.seats)
        ahead = next((each for each in moves if each.roll == throw.roll), None)
    verdict = state.gate.judge(now, excused=ahead is not None)
    if verdict is Verdict.WAIT:
        return None
    state.prompt = state.prompt._replace(messages=())
    if verdict is Verdict.REFUSE:
        return _refuse(state, now)
    move = ahead.finished if ahead else state.watch.shown
    if move and _wins(state.game, move):
        return _seal(state, move)
    if state.settings.careful and not state.prompt.asking and (questions := _careful_questions(state, move)):
        state.prompt = Prompt(questions, asking=True)
        return [Sound(Cue.REFUSAL)]
    return (_seal(state, move) if move else []) + _ask_for_dice(state, throw, now)


def _refuse(state: TurnState, now: int) -> Effects:
    watch = state.watch
    if watch.alike and watch.still:
        return _ask_which_move(state, Cue.REFUSAL)
    if state.set_up is SetUp.UNDER_WAY and watch.at_rest:
        # The players say that the flagged pieces are right.
        _set_up(state, SetUp.DONE)
    state.refused = Refused.TOO_EARLY if watch.legal else Refused.WRONG_BOARD
    state.suspects.refused(watch, now)
    return [Refusal(), *_complain(state, now)]


def _ask_which_move(state: TurnState, cue: Cue) -> Effects:
    move, state.way_back = state.watch.suppose_next(), None
    state.prompt = Prompt(prompts.which_move(move, len(state.watch.alike), state.settings.dice), asking=True)
    return [Sound(cue)]


def _careful_questions(state: TurnState, move: Move | None) -> tuple[Message, ...]:
    settings, questions = state.settings, tuple[Message, ...]()
    if move and (move.goes_home or state.watch.capture_unseen or move.target in settings.ignored):
        questions += prompts.confirm_move(move, settings.dice)
    if settings.dice is DiceKind.COINS and state.dice.coins_spent:
        questions += prompts.confirm_coins()
    return questions


def _seal(state: TurnState, move: Move) -> Effects:
    cues = _cues(state, move)
    state.flags = state.flags._replace(check_next=suspected_swap(state.watch))
    state.game.play(move)
    if state.game.winner:
        _begin_turn(state)
        cues.append(Sound(Cue.VICTORY))
    return [TurnPlayed(state.game.turns[-1]), *cues]


def _ask_for_dice(state: TurnState, throw: Throw, now: int) -> Effects:
    """The answer is at hand if it is keyed, is a throw that Undo discarded, or came with the press."""
    game = state.game
    if not isinstance(throw, RollPress):
        return _take(state, throw.roll, now)
    if (roll := state.dice.to_repeat(game.dice, state.settings.dice)) is not None:
        state.dice = state.dice._replace(discarded=state.dice.discarded[1:])
        return _take(state, roll, now)
    if throw.marked:
        return _take(state, game.dice.roll(throw.marked), now, throw.marked)
    _begin_turn(state)
    state.flags = state.flags._replace(check_next=state.flags.check)
    state.dice = state.dice._replace(wanted=True)
    return [DiceWanted(game.turn, game.dice)]


def _take(state: TurnState, roll: int, now: int, marked: tuple[bool, ...] = ()) -> Effects:
    game = state.game
    taken, marked = ThrowTaken(game.turn, roll), marked[: game.dice.count]
    game.throw(roll)
    state.dice = state.dice._replace(coins_spent=True, wanted=False)
    if state.set_up is SetUp.UNDER_WAY:
        state.set_up = SetUp.DONE
    _reveal_last_throw(state, now, marked)
    _begin_turn(state)
    return [taken, TurnPlayed(game.turns[-1]), Sound(Cue.PASS)] if state.reveal and state.reveal.passed else [taken]


# Taking back


def _correct(state: TurnState, roll: int, now: int) -> Effects:
    trial = state.game.copy()
    try:
        trial.unthrow()
        trial.throw(roll)
    except GameError as error:
        return [Refusal(), *_complain(state, now, error.message)]
    state.game.unthrow()
    return [ThrowTakenBack(), *_take(state, roll, now)]


def _undo(state: TurnState, now: int) -> Effects:
    game, watch = state.game, state.watch
    state.gate.cancel()
    state.prompt = Prompt()
    if watch.stop_supposing():
        return []
    if game.roll is not None and not watch.at_rest:
        _lead_back(state, WayBack(watch.shown))
        return []
    standing = watch.owners
    try:
        moves, rolls = take_back(game, state.seats)
    except OutOfTurnError as error:
        return _undo_before_any_move(state, error.message, now)
    state.dice = state.dice.with_discarded(rolls, state.settings.dice)._replace(wanted=False)
    _reveal_last_throw(state, now)
    _begin_turn(state)
    if len(moves) > 1:
        state.flags = state.flags.with_left_over(standing, watch.owners)
    elif moves[0].source == START and moves[0].capture:
        watch.assume_opened(moves[0].target, True)
    _lead_back(state, WayBack(by_way_of=moves[0]) if len(moves) > 1 else WayBack(moves[0]))
    if unseen := [each for each in moves if watch.ignored & {each.source, each.target}]:
        state.prompt = Prompt(prompts.take_back_unseen(unseen))
    return [MovesTakenBack(moves)]


def _undo_before_any_move(state: TurnState, reason: Message, now: int) -> Effects:
    game = state.game
    if state.settings.dice is not DiceKind.KEYS or not game.begun or any(turn.move for turn in game.turns):
        return _complain(state, now, reason)
    game.unthrow()
    state.reveal = None
    _begin_turn(state)
    return [ThrowTakenBack()]


def _lead_back(state: TurnState, way: WayBack) -> None:
    watch, undone = state.watch, way.undone
    state.way_back, state.refused = None if watch.at_rest else way, None
    only_lifted = watch.capture_unseen and watch.settled_on
    if state.way_back and undone and undone.capture and not only_lifted:
        state.flags = state.flags.with_check({undone.target: undone.side.other})


# Shared steps


def _begin_turn(state: TurnState, named: str | None = None) -> None:
    state.gate.cancel()
    state.opinions = Opinions(named)
    _expect(state)
    state.way_back, state.refused, state.grace_over = None, None, False
    state.flags, state.prompt, state.sounded = state.flags.next_turn(), Prompt(), frozenset()
    state.suspects.forget_refusals()


def _expect(state: TurnState) -> None:
    game = state.game
    accepted = () if state.set_up is SetUp.UNDER_WAY else state.accepted
    state.watch.expect(game.rules.owners(game.position), accepted, state.settings.ignored, move_due=bool(game.moves))


def _reveal_last_throw(state: TurnState, now: int, marked: tuple[bool, ...] = ()) -> None:
    """Unless a move has used it."""
    game = state.game
    if game.begun and not (game.roll is None and game.turns and game.turns[-1].move):
        before = game.copy()
        roll = before.unthrow()
        passed = len(before.turns) < len(game.turns)
        state.reveal = Reveal(before.turn, roll, marked or before.dice.marks(roll), now, passed, before.in_roll_off)


def _complain(state: TurnState, now: int, *reasons: Message) -> Effects:
    state.prompt, state.refused_at = state.prompt._replace(messages=reasons), now
    return [Sound(Cue.REFUSAL)]


def _cues(state: TurnState, move: Move) -> Effects:
    earned = [cue for cue, due in ((Cue.CAPTURE, move.capture), (Cue.AGAIN, move.again)) if due]
    fresh = [cue for cue in earned if (move, cue) not in state.sounded]
    state.sounded |= {(move, cue) for cue in fresh}
    return [Sound(cue) for cue in fresh]


def _wins(game: Game, move: Move) -> bool:
    return move.goes_home and game.rules.winner(game.rules.after(game.position, move)) is not None
