"""The mode in which the game is played: throws seal moves, and Undo takes them back."""

from dataclasses import replace

from ur_pi.game import START, Game, GameError, ImpossibleRollError, Move, OutOfTurnError
from ur_pi.referee import Gate, Verdict, Watch
from ur_pi.table import sentences
from ur_pi.table.ahead import moves_ahead
from ur_pi.table.effects import Cue, Record, Refusal, Sound
from ur_pi.table.events import (
    Coins,
    Event,
    KeyPress,
    MenuPress,
    RollPress,
    Squares,
    Throw,
    Tick,
    Total,
    UndoPress,
)
from ur_pi.table.guide import Guide
from ur_pi.table.mode import Answer
from ur_pi.table.settings import DiceKind, TableSettings
from ur_pi.table.throws import Throws
from ur_pi.table.view import Phase, Reveal, View


class Play:
    """Changes the game. What the players are told about the board is the guide's business."""

    def __init__(self, game: Game, settings: TableSettings, now: int) -> None:
        self.game = game
        self._settings = settings
        self._since = now
        self._watch = Watch(settings.timing.still_ms, now)
        self._gate: Gate[Throw] = Gate(settings.timing, self._watch)
        self._guide = Guide(game, self._watch, settings)
        self._throws = Throws(settings.dice)
        self._reveal: Reveal | None = None
        self._refused_at: int | None = None
        self._greeting = True
        self._asking = False
        self._notice = ""
        self._sounded: set[tuple[Move, Cue]] = set()
        self._view: View | None = None
        self._begin_turn()

    @property
    def idle(self) -> bool:
        return self._watch.still and self._gate.waiting is None

    @property
    def view(self) -> View:
        if self._view is None:
            view = self._guide.describe()
            invited = view.phase in (Phase.THROW, Phase.SHOWN)
            self._view = replace(
                view,
                message=self._notice if self._asking else f"{self._notice} {view.message}".strip(),
                throw=self._reveal,
                coins=self._throws.preview(self.game.dice) if invited else None,
                asking=self._asking,
                since=self._since,
                touched_at=self._watch.changed_at,
                refused_at=self._refused_at,
                greeting=self._greeting,
            )
        return self._view

    def drop_waiting_throw(self) -> None:
        self._gate.cancel()

    def step(self, event: Event, now: int) -> Answer:
        if isinstance(event, Tick):
            return self._tick(now)
        self._view = None
        keys = self._settings.dice is DiceKind.KEYS
        match event:
            case Squares(closed) if self._watch.sense(closed, now):
                self._notice, self._asking = "", False
                self._guide.board_changed()
            case Coins(marked):
                self._throws.see_coins(marked)
            case RollPress() if keys:
                self._notice = sentences.KEYS_NOT_ROLL
                self._show_throw_again(now)
            case KeyPress() if not keys:
                self._notice = sentences.ROLL_NOT_KEYS
                return self._complain(now)
            case KeyPress(roll, correction=True):
                return self._correct(roll, now)
            case RollPress() | KeyPress() | Total():
                return self._press(event, now)
            case UndoPress():
                return self._undo(now)
            case MenuPress():
                self._show_throw_again(now)
        return []

    def _tick(self, now: int) -> Answer:
        answer: Answer = []
        if self._watch.tick(now):
            self._view = None
            answer += self._board_is_still()
        if self._guide.tick(now):
            self._view = None
        if (throw := self._gate.waiting) is not None:
            answer += self._judge(throw, now)
        return answer

    def _board_is_still(self) -> Answer:
        move = self._watch.shown
        if self._watch.at_rest:
            self._sounded.clear()
        if move is None or self._guide.leading_back:
            return []
        if self._wins(move):
            return self._seal(move)
        return [] if self._watch.capture_unseen else self._cues(move)

    def _press(self, throw: Throw, now: int) -> Answer:
        if self._gate.is_double(now):
            return []
        self._greeting = False
        if not isinstance(throw, RollPress):
            try:
                self.game.dice.check(throw.roll)
            except ImpossibleRollError as error:
                self._notice = str(error)
                return [Refusal(), *self._complain(now)]
        self._gate.press(throw, now)
        return self._judge(throw, now)

    def _judge(self, throw: Throw, now: int) -> Answer:
        ahead = None
        if isinstance(throw, KeyPress):
            ahead = next((each for each in moves_ahead(self.game, self._watch) if each.roll == throw.roll), None)
        verdict = self._gate.judge(now, excused=ahead is not None)
        if verdict is Verdict.WAIT:
            return []
        self._view, self._notice = None, ""
        if verdict is Verdict.REFUSE:
            self._guide.throw_refused()
            return [Refusal(), *self._complain(now)]
        move = ahead.finished if ahead else self._watch.shown
        if move and self._wins(move):
            return self._seal(move)
        if self._settings.careful and not self._asking and (question := self._doubt(move)):
            self._notice, self._asking = question, True
            return [Sound(Cue.REFUSAL)]
        answer = self._seal(move) if move else []
        return answer + self._take(throw, now)

    def _doubt(self, move: Move | None) -> str:
        if move and (move.goes_home or self._watch.capture_unseen):
            return sentences.confirm_move(move, self._settings.dice)
        return sentences.CONFIRM_COINS if self._throws.coins_unmoved else ""

    def _wins(self, move: Move) -> bool:
        rules = self.game.rules
        return move.goes_home and rules.winner(rules.after(self.game.position, move)) is not None

    def _seal(self, move: Move) -> Answer:
        cues = self._cues(move)
        self._guide.move_sealed()
        self.game.play(move)
        if self.game.winner:
            self._begin_turn()
            cues.append(Sound(Cue.VICTORY))
        return [Record(self.game.turns[-1]), *cues]

    def _take(self, throw: Throw, now: int) -> Answer:
        game = self.game
        side, roll_off = game.turn, game.in_roll_off
        roll, marked = self._throws.take(throw, game.dice)
        passed = not game.throw(roll) and not roll_off
        self._reveal = Reveal(side, roll, marked, now, passed, roll_off)
        self._begin_turn()
        return [Record(game.turns[-1]), Sound(Cue.PASS)] if passed else []

    def _correct(self, roll: int, now: int) -> Answer:
        trial = self.game.copy()
        try:
            trial.unthrow()
            trial.throw(roll)
        except GameError as error:
            self._notice = str(error)
            return [Refusal(), *self._complain(now)]
        self.game.unthrow()
        return self._take(Total(roll), now)

    def _undo(self, now: int) -> Answer:
        game = self.game
        self._gate.cancel()
        self._notice, self._asking = "", False
        if game.roll is not None and not self._watch.at_rest:
            self._guide.lead_back(self._watch.shown)
            return []
        turns, open_roll = list(game.turns), game.roll
        try:
            move = game.undo()
        except OutOfTurnError as error:
            return self._undo_before_any_move(str(error), now)
        own, *passes = turns[len(game.turns) :]
        self._throws.discard([turn.roll for turn in passes] + ([] if open_roll is None else [open_roll]))
        self._reveal = Reveal(own.side, own.roll, self._marks_of_open_throw(own.roll), now)
        self._begin_turn()
        if move.source == START and move.capture:
            self._watch.assume_opened(move.target, True)
        self._guide.lead_back(move)
        return []

    def _undo_before_any_move(self, reason: str, now: int) -> Answer:
        game = self.game
        if self._settings.dice is DiceKind.KEYS and (game.roll is not None or game.turns or game.roll_off):
            game.unthrow()
            self._reveal = None
            self._begin_turn()
            return []
        self._notice = reason
        return self._complain(now)

    def _marks_of_open_throw(self, roll: int) -> tuple[bool, ...]:
        before = self.game.copy()
        before.unthrow()
        return before.dice.marks(roll)

    def _begin_turn(self) -> None:
        self._gate.cancel()
        self._watch.expect(self.game.rules.owners(self.game.position), self.game.moves)
        self._guide.turn_begun()
        self._sounded.clear()
        self._notice, self._asking = "", False

    def _cues(self, move: Move) -> Answer:
        due = [(move, cue) for cue, earned in ((Cue.CAPTURE, move.capture), (Cue.AGAIN, move.again)) if earned]
        fresh = [each for each in due if each not in self._sounded]
        self._sounded.update(fresh)
        return [Sound(cue) for _, cue in fresh]

    def _complain(self, now: int) -> Answer:
        self._refused_at = now
        return [Sound(Cue.REFUSAL)]

    def _show_throw_again(self, now: int) -> None:
        if self._reveal:
            self._reveal = replace(self._reveal, at=now)
        elif self._greeting:
            self._since = now
