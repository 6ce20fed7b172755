"""The mode in which the game is played: throws seal moves, and Undo takes them back."""

from collections.abc import Mapping
from dataclasses import replace

from ur_pi.game import START, Game, GameError, ImpossibleRollError, Move, OutOfTurnError, Side
from ur_pi.referee import Gate, Verdict, Watch
from ur_pi.table import sentences
from ur_pi.table.ahead import moves_ahead
from ur_pi.table.counsel import Counsel, Question
from ur_pi.table.effects import Cue, Record, Refusal, Sound
from ur_pi.table.events import (
    Advice,
    Coins,
    Complaint,
    Event,
    HintPress,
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
from ur_pi.table.notes import NO_NOTES, Notes
from ur_pi.table.settings import DiceKind, TableSettings
from ur_pi.table.throws import Throws
from ur_pi.table.undo import take_back
from ur_pi.table.view import Phase, View
from ur_pi.table.voice import Voice


class Play:
    """Changes the game. What the players are told about the board is the guide's business.

    `standing` is whose pieces are on the board, if they are left from another game.
    """

    def __init__(
        self,
        game: Game,
        settings: TableSettings,
        now: int,
        notes: Notes = NO_NOTES,
        standing: Mapping[str, Side] | None = None,
        watched: bool = False,
    ) -> None:
        self.game = game
        self._settings = settings
        self._watch = Watch(settings.timing.still_ms, now)
        self._gate: Gate[Throw] = Gate(settings.timing, self._watch)
        self._guide = Guide(game, self._watch, settings)
        self._throws = Throws(settings.dice, notes.discarded)
        self._voice = Voice(now)
        self._view: View | None = None
        self._voice.recall_throw(game, now)
        self._guide.setting_up = notes.setting_up
        self._first_look = game.begun and not watched
        self._begin_turn(notes.choice)
        if not watched:
            self._watch.missed_the_start()
        self._guide.check_owners(standing or {})

    @property
    def idle(self) -> bool:
        return self._watch.still and self._gate.waiting is None and not self._guide.suspects.squares

    @property
    def notes(self) -> Notes:
        choice = self._counsel.choice
        source = choice.source if choice and len(self.game.moves) > 1 else None
        return Notes(self._throws.discarded, source, self._guide.setting_up)

    @property
    def question(self) -> Question | None:
        return self._counsel.question

    @property
    def wants_menu_presses(self) -> bool:
        """Whether Menu steps through moves that the switches cannot tell apart."""
        return self._voice.asking and len(self._watch.alike) > 1

    @property
    def view(self) -> View:
        if self._view is None:
            view = self._voice.over(self._guide.describe(self._counsel))
            invited = view.phase in (Phase.THROW, Phase.SHOWN)
            self._view = replace(view, coins=self._throws.preview(self.game.dice) if invited else None)
        return self._view

    def drop_waiting_throw(self) -> None:
        self._gate.cancel()

    def wait_for_stillness(self, now: int) -> None:
        self._watch.stir(now)

    def show_throw_again(self, now: int) -> None:
        self._view = None
        self._voice.show_throw_again(now)

    def configure(self, settings: TableSettings, notice: str, closed: frozenset[str], now: int) -> None:
        """`closed` are the squares that are believed under the new settings."""
        before, self._settings = self._settings, settings
        self._guide.settings, self._throws.kind, self._view = settings, settings.dice, None
        self._guide.suspects.forget(settings.ignored)
        if (before.computer, before.ignored) != (settings.computer, settings.ignored):
            leading_back = self._guide.leading_back
            self._begin_turn(self.notes.choice)
            self._watch.sense(closed, now)
            self._guide.leading_back = leading_back and not self._watch.at_rest
        elif before.coached != settings.coached:
            self._counsel = Counsel(self.game, settings, self.notes.choice)
        if not self._voice.asking:
            self._voice.say(notice)

    def step(self, event: Event, now: int) -> Answer:
        if isinstance(event, Tick):
            return self._tick(now)
        self._view = None
        keys, voice, closed_before = self._settings.dice is DiceKind.KEYS, self._voice, self._watch.closed
        match event:
            case Squares(closed) if self._watch.sense(closed, now):
                voice.say("")
                # Pieces that have stood right need no setting out, however soon one is lifted.
                self._first_look &= not self._watch.at_rest
                self._guide.board_changed(closed_before ^ self._watch.closed, now)
            case Coins(marked):
                self._throws.see_coins(marked)
            case RollPress() if keys:
                voice.notice = sentences.KEYS_NOT_ROLL
                voice.show_throw_again(now)
            case KeyPress() if not keys:
                return voice.complain(sentences.ROLL_NOT_KEYS, now)
            case KeyPress(roll, correction=True):
                return self._correct(roll, now)
            case RollPress() | KeyPress() | Total():
                return self._press(event, now)
            case UndoPress():
                return self._undo(now)
            case MenuPress() if self.wants_menu_presses:
                return self._ask_which(Cue.CLICK)
            case HintPress():
                self._counsel.hint_wanted = True
                voice.show_throw_again(now)
            case Advice() if self._counsel.take(event) and self._counsel.computers_move:
                self._expect()
            case Complaint(reason):
                return voice.complain(reason, now)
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
        if self._first_look and not self._watch.legal:
            self._set_up(True)
        elif self._guide.set_out:
            self._set_up(False)
        move, self._first_look = self._watch.shown, False
        if self._watch.at_rest:
            self._voice.forget_cues()
        if move is None or self._guide.leading_back:
            return []
        if self._wins(move):
            return self._seal(move)
        return [] if self._watch.capture_unseen else self._voice.cues(move)

    def _set_up(self, wanted: bool) -> None:
        self._guide.setting_up = wanted
        self._expect()

    def _press(self, throw: Throw, now: int) -> Answer:
        if self._gate.is_double(now):
            return []
        self._voice.greeting = False
        if not isinstance(throw, RollPress):
            try:
                self.game.dice.check(throw.roll)
            except ImpossibleRollError as error:
                return [Refusal(), *self._voice.complain(str(error), now)]
        self._gate.press(throw, now)
        return self._judge(throw, now)

    def _judge(self, throw: Throw, now: int) -> Answer:
        watch, voice, ahead = self._watch, self._voice, None
        if isinstance(throw, KeyPress) and not self._guide.setting_up:
            moves = moves_ahead(self.game, watch, self._settings.computer)
            ahead = next((each for each in moves if each.roll == throw.roll), None)
        verdict = self._gate.judge(now, excused=ahead is not None)
        if verdict is Verdict.WAIT:
            return []
        self._view, voice.notice = None, ""
        if verdict is Verdict.REFUSE:
            if watch.alike and watch.still:
                return self._ask_which(Cue.REFUSAL)
            if self._guide.setting_up and watch.at_rest:
                # The players say that the pieces in doubt are right.
                self._set_up(False)
            self._guide.throw_refused(now)
            return [Refusal(), *voice.complain("", now)]
        move = ahead.finished if ahead else watch.shown
        if move and self._wins(move):
            return self._seal(move)
        if self._settings.careful and not voice.asking and (question := self._doubt(move)):
            voice.ask(question)
            return [Sound(Cue.REFUSAL)]
        answer = self._seal(move) if move else []
        return answer + self._take(throw, now)

    def _ask_which(self, cue: Cue) -> Answer:
        move = self._watch.suppose_next()
        self._guide.leading_back = False
        self._voice.ask(sentences.which_move(move, len(self._watch.alike), self._settings.dice))
        return [Sound(cue)]

    def _doubt(self, move: Move | None) -> str:
        doubts = [sentences.CONFIRM_COINS] if self._throws.coins_unmoved else []
        if move and (move.goes_home or self._watch.capture_unseen or move.target in self._settings.ignored):
            doubts.insert(0, sentences.confirm_move(move, self._settings.dice))
        return " ".join(doubts)

    def _wins(self, move: Move) -> bool:
        rules = self.game.rules
        return move.goes_home and rules.winner(rules.after(self.game.position, move)) is not None

    def _seal(self, move: Move) -> Answer:
        cues = self._voice.cues(move)
        self._guide.move_sealed()
        self.game.play(move)
        if self.game.winner:
            self._begin_turn()
            cues.append(Sound(Cue.VICTORY))
        return [Record(self.game.turns[-1]), *cues]

    def _take(self, throw: Throw, now: int) -> Answer:
        game = self.game
        roll, marked = self._throws.take(throw, game.dice)
        game.throw(roll)
        self._guide.setting_up = False
        passed = self._voice.recall_throw(game, now, marked)
        self._begin_turn()
        return [Record(game.turns[-1]), Sound(Cue.PASS)] if passed else []

    def _correct(self, roll: int, now: int) -> Answer:
        trial = self.game.copy()
        try:
            trial.unthrow()
            trial.throw(roll)
        except GameError as error:
            return [Refusal(), *self._voice.complain(str(error), now)]
        self.game.unthrow()
        return self._take(Total(roll), now)

    def _undo(self, now: int) -> Answer:
        game, watch = self.game, self._watch
        self._gate.cancel()
        self._voice.say("")
        if watch.stop_supposing():
            return []
        if game.roll is not None and not watch.at_rest:
            self._guide.lead_back(watch.shown)
            return []
        standing = game.rules.owners(game.position)
        try:
            moves, rolls = take_back(game, self._settings.computer)
        except OutOfTurnError as error:
            return self._undo_before_any_move(str(error), now)
        self._throws.discard(rolls)
        self._voice.recall_throw(game, now)
        self._begin_turn()
        move = moves[0] if len(moves) == 1 else None
        if move is None:
            self._guide.check_owners(standing)
        elif move.source == START and move.capture:
            watch.assume_opened(move.target, True)
        self._guide.lead_back(move, by_way_of=None if move else moves[0])
        if unseen := [each for each in moves if watch.ignored & {each.source, each.target}]:
            self._voice.say(sentences.take_back_unseen(unseen))
        return []

    def _undo_before_any_move(self, reason: str, now: int) -> Answer:
        game = self.game
        unmoved = not any(turn.move for turn in game.turns)
        if self._settings.dice is DiceKind.KEYS and unmoved and game.begun:
            game.unthrow()
            self._voice.throw = None
            self._begin_turn()
            return []
        return self._voice.complain(reason, now)

    def _begin_turn(self, choice: str | None = None) -> None:
        self._gate.cancel()
        self._counsel = Counsel(self.game, self._settings, choice)
        self._expect()
        self._guide.turn_begun()
        self._voice.forget_cues()
        self._voice.say("")

    def _expect(self) -> None:
        owners = self.game.rules.owners(self.game.position)
        allowed = () if self._guide.setting_up else self._counsel.allowed
        self._watch.expect(owners, allowed, self._settings.ignored, move_due=bool(self.game.moves))
