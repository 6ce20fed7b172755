"""Every state of play in plain words, for the page and the log."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ur_pi.game import HOME, START, Game, Move, Side, Turn
from ur_pi.table.settings import DiceKind, Guidance
from ur_pi.table.view import Phase, View

KEYS_NOT_ROLL = "Throw the dice and key their total. To correct the last throw, hold Roll and press the right key."
ROLL_NOT_KEYS = "The dice keys are not in use in this game. Press Roll to throw."
CONFIRM_COINS = "The coins have not moved since the last throw. Shake them, then press Roll again."


class Story(NamedTuple):
    """How the board came to be as the view has it."""

    dice: DiceKind
    refused: bool
    leading_back: bool
    undone: Move | None
    lifted: frozenset[str]
    setting_up: bool = False


def describe(view: View, story: Story) -> str:
    match view.phase:
        case Phase.THROW:
            text = _throw_due(view.game)
        case Phase.UNKEYED:
            return f"{view.message} {suspect(view.suspect)}".strip()
        case Phase.THINKING:
            text = f"{_threw(view.game)}, and the computer is thinking."
        case Phase.CHOOSING if view.computer is view.game.turn:
            text = f"{_threw(view.game)}. {_computers_move(view)}"
        case Phase.CHOOSING:
            text = _choosing(view, story)
        case Phase.IN_HAND:
            text = _in_hand(view)
        case Phase.SHOWN:
            text = _shown(view)
        case _:
            text = _wrong(view, story)
    if view.check:
        text += f" Check that {_listed(_belongs(place, side) for place, side in view.check.items())}."
    if view.warning:
        text += f" The coach sees a better move: this one gives away about {view.warning * 100:.0f} wins in 100."
    if view.hint:
        text += f" The coach would {_option(view.hint)}."
    if view.phase is Phase.CHOOSING and (unseen := _ignored_ends(view)):
        text += f" The board cannot see {_listed(unseen)}, and will ask if it is unsure."
    return " ".join(filter(None, ["That throw was not taken." * story.refused, text, suspect(view.suspect)]))


def suspect(squares: tuple[str, ...]) -> str:
    if not squares:
        return ""
    return (
        f"If the pieces are right, the switch under {_listed(squares, 'or')} may be faulty: "
        "press Menu and then Roll to play on without it."
    )


def ignoring(square: str, ignored: bool) -> str:
    return f"The switch under {square} is {'ignored from now on' if ignored else 'believed again'}."


def which_move(move: Move, among: int, dice: DiceKind) -> str:
    other = "Menu shows another move" if among > 1 else "press Undo"
    return f"The board cannot tell: did {move.side.label} {_option(move)}? If so, {_again(dice)}. If not, {other}."


def take_back_unseen(moves: list[Move]) -> str:
    back = _listed(f"{move.source} to {move.target}" for move in reversed(moves))
    return f"Take back {back}, which the board cannot check."


def describe_turn(turn: Turn) -> str:
    """A sealed move or a pass, such as "Dark threw 3: C1 to B3, capturing"."""
    move = turn.move
    if move is None:
        return f"{turn.side.label} threw {turn.roll}: pass"
    notes = (", capturing" if move.capture else "") + (", throws again" if move.again else "")
    return f"{turn.side.label} threw {turn.roll}: {move.source} to {move.target}{notes}"


def confirm_move(move: Move, dice: DiceKind) -> str:
    what = "gone home" if move.goes_home else f"{'captured' if move.capture else 'landed'} on {move.target}"
    return f"Has {move.side.label}'s piece from {move.source} {what}? If so, {_again(dice)}."


def unkeyed(move: Move, roll: int | None, refused: bool) -> str:
    side = move.side.label
    lead = "That key does not match the board. " if refused else ""
    if roll is None:
        return f"{lead}{side} has begun a move. Key {side}'s throw, or put the piece back."
    return f"{lead}{side} has moved from {move.source} to {move.target}. Key {side}'s {roll}, or take the move back."


def _again(dice: DiceKind) -> str:
    return "key the throw again" if dice is DiceKind.KEYS else "press Roll again"


def _computers_move(view: View) -> str:
    return f"For the computer, {_option(view.moves[0])}." if view.moves else "The computer is still thinking."


def _ignored_ends(view: View) -> list[str]:
    return sorted({end for move in view.moves for end in (move.source, move.target)} & view.ignored)


def _throw_due(game: Game) -> str:
    due, totals = game.turn.label, game.roll_off
    if game.in_roll_off:
        if len(totals) % 2:
            return f"Light threw {totals[-1]} in the roll-off. Dark to throw."
        if totals:
            return f"The roll-off is tied at {totals[-1]}. Light throws again."
        return "Light throws first, in a roll-off to see who starts."
    if not game.turns:
        if totals:
            return f"{due} won the roll-off, {max(totals[-2:])} to {min(totals[-2:])}, and starts with two dice."
        return f"{due} throws first."
    side, roll, move, before = game.turns[-1]
    if move or not roll:
        return f"{due} to throw." if move else f"{side.label} threw 0 and passes. {due} to throw."
    rules = game.rules
    foremost = max(step for step in before.steps(side) if step < rules.route.home)
    reason = rules.why_not(before, roll, rules.route.place(side, foremost))
    return f"{side.label} threw {roll} and passes, with no legal move. {reason} {due} to throw."


def _threw(game: Game) -> str:
    return f"{game.turn.label} threw {game.roll}"


def _choosing(view: View, story: Story) -> str:
    game = view.game
    if story.refused:
        hint = " To correct that throw, hold Roll and press the right key." if story.dice is DiceKind.KEYS else ""
        return f"{_threw(game)} and must move first.{hint}"
    if view.guidance is not Guidance.EVERYTHING:
        return f"{_threw(game)} and is to move."
    return f"{_threw(game)} and {'must' if len(game.moves) == 1 else 'can'} {_listed(map(_option, game.moves), 'or')}."


def _option(move: Move) -> str:
    if move.source == START:
        return f"enter on {move.target}" + (" with a capture" if move.capture else "")
    if move.goes_home:
        return f"take {move.source} home"
    return f"capture on {move.target} from {move.source}" if move.capture else f"move {move.source} to {move.target}"


def _in_hand(view: View) -> str:
    move = view.move
    if move is None or view.guidance is Guidance.MISTAKES:
        return f"{_threw(view.game)} and is moving."
    piece = "A piece from start" if move.source == START else f"The piece from {move.source}"
    return f"{_threw(view.game)}. {piece} {'captures on' if move.capture else 'goes to'} {move.target}."


def _shown(view: View) -> str:
    move = view.move
    assert move is not None, "a shown view has its move"
    side, other = move.side.label, move.side.other.label
    if move.capture:
        did = f"{side} captures on {move.target}, and {other}'s piece goes back to start."
    elif move.goes_home:
        did = f"{side} takes the piece from {move.source} home."
    else:
        target = f"the rosette on {move.target}" if move.rosette else move.target
        did = f"{side} enters on {target}." if move.source == START else f"{side} moves {move.source} to {target}."
    return (
        f"{did} {side} throws again, which seals the move." if move.again else f"{did} {other}'s throw seals the move."
    )


def _wrong(view: View, story: Story) -> str:
    cure = _cure(view.take_off, view.put_on)
    if story.setting_up and view.game.begun:
        return f"Set out the saved game. {cure}." if cure else "Set out the saved game."
    if story.leading_back:
        keep = ", or throw to keep the move" if story.undone else ""
        return f"Back to {view.game.turn.label}'s {view.game.roll}. {cure or 'Change the pieces back'}{keep}."
    return " ".join(part for part in (_cause(view, story), f"{cure}.") if part)


def _cause(view: View, story: Story) -> str:
    game, move = view.game, view.move
    if game.roll is None:
        fresh = not game.turns and not view.put_on
        return "A game starts from an empty board." if fresh else f"{game.turn.label} must throw before a piece moves."
    if view.computer is game.turn and not (move and move.target not in view.put_on):
        return f"{_threw(game)}. {_computers_move(view)}"
    if move:
        if move.target not in view.put_on:
            thrower = move.next_side
            moved = len(view.take_off) == 1 and set(view.take_off.values()) == {thrower}
            return f"{thrower.label} must throw before any other piece moves." if moved else ""
        if move.goes_home:
            return f"{_threw(game)}, which takes {move.source} home."
        return f"{_threw(game)}, which goes from {move.source} to {move.target}."
    reason = None
    if len(story.lifted) == 1:
        reason = game.rules.why_not(game.position, game.roll, min(story.lifted))
    elif not story.lifted and list(view.take_off.values()) == [game.turn]:
        reason = game.rules.why_not(game.position, game.roll, START)
    return f"{_threw(game)}. {reason}" if reason else f"{_threw(game)}."


def _cure(take_off: Mapping[str, Side], put_on: Mapping[str, Side]) -> str:
    steps = []
    if take_off:
        steps.append(f"take the {'piece' if len(take_off) == 1 else 'pieces'} off {_listed(take_off)}")
    for side in Side:
        if places := [place for place, owner in put_on.items() if owner is side]:
            piece = f"a {side.label} piece" if len(places) == 1 else f"{side.label} pieces"
            steps.append("put it home" if places == [HOME] else f"put {piece} on {_listed(places)}")
    text = _listed(steps)
    return text[:1].upper() + text[1:]


def _belongs(place: str, side: Side) -> str:
    return f"{side.label}'s piece went home" if place == HOME else f"the piece on {place} is {side.label}'s"


def _listed(items: Iterable[str], word: str = "and") -> str:
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {word} {last}" if most else last
