"""What play has to say of the last press: the throw, a notice, a question or a complaint, and its sounds."""

from dataclasses import replace

from ur_pi.game import Game, Move
from ur_pi.table.effects import Cue, Sound
from ur_pi.table.mode import Answer
from ur_pi.table.view import Reveal, View


class Voice:
    def __init__(self, now: int) -> None:
        self.throw: Reveal | None = None
        self.greeting = True
        self.notice = ""
        self.asking = False
        self._since = now
        self._refused_at: int | None = None
        self._sounded: set[tuple[Move, Cue]] = set()

    def over(self, view: View) -> View:
        return replace(
            view,
            message=self.notice if self.asking and self.notice else f"{self.notice} {view.message}".strip(),
            throw=self.throw,
            asking=self.asking,
            since=self._since,
            refused_at=self._refused_at,
            greeting=self.greeting,
        )

    def say(self, notice: str) -> None:
        self.notice, self.asking = notice, False

    def ask(self, question: str) -> None:
        self.notice, self.asking = question, True

    def complain(self, reason: str, now: int) -> Answer:
        self.notice, self._refused_at = reason, now
        return [Sound(Cue.REFUSAL)]

    def recall_throw(self, game: Game, now: int, marked: tuple[bool, ...] | None = None) -> bool:
        """Show the game's last throw, unless a move has used it, and say whether it was a pass."""
        if not game.begun or (game.roll is None and game.turns and game.turns[-1].move):
            return False
        before = game.copy()
        roll = before.unthrow()
        passed = len(before.turns) < len(game.turns)
        self.throw = Reveal(before.turn, roll, marked or before.dice.marks(roll), now, passed, before.in_roll_off)
        return passed

    def show_throw_again(self, now: int) -> None:
        if self.throw:
            self.throw = replace(self.throw, at=now)
        elif self.greeting:
            self._since = now

    def cues(self, move: Move) -> Answer:
        """The sounds that a move earns, once for as long as it is shown."""
        due = [(move, cue) for cue, earned in ((Cue.CAPTURE, move.capture), (Cue.AGAIN, move.again)) if earned]
        fresh = [each for each in due if each not in self._sounded]
        self._sounded.update(fresh)
        return [Sound(cue) for _, cue in fresh]

    def forget_cues(self) -> None:
        self._sounded.clear()
