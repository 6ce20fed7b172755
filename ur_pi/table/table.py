"""The stack of modes, and every change from one to another."""

from dataclasses import replace

from ur_pi.game import MOST_DICE, Game, Side
from ur_pi.referee import Probation
from ur_pi.table import sentences
from ur_pi.table.asleep import Asleep
from ur_pi.table.choices import label, title, with_choices
from ur_pi.table.counsel import Question
from ur_pi.table.effects import Cue, Effect, Record, ResumeWanted, Sound
from ur_pi.table.events import (
    Advice,
    Begin,
    Choose,
    Coins,
    Event,
    Fault,
    Ignore,
    LampTest,
    MenuPress,
    PairRequest,
    Press,
    ResumePress,
    ShutDown,
    Sleep,
    Squares,
    Tick,
)
from ur_pi.table.fault import Faulted
from ur_pi.table.goodbye import Goodbye
from ur_pi.table.lamps import Lamps
from ur_pi.table.menu import Menu
from ur_pi.table.mode import Leave, Mode, Rematch
from ur_pi.table.notes import NO_NOTES, Notes
from ur_pi.table.pairing import Pairing
from ur_pi.table.play import Play
from ur_pi.table.settings import TableSettings
from ur_pi.table.victory import Victory
from ur_pi.table.view import View


class Table:
    """Play lies at the bottom of the stack, with Victory on it once the game is won. One other mode at a time may
    cover them. Only the top mode gets input, and one that is uncovered is first told where the pieces and the coins
    now are."""

    def __init__(
        self, game: Game, settings: TableSettings, now: int = 0, notes: Notes = NO_NOTES, watched: bool = False
    ) -> None:
        """`watched` says that play has gone on without a break, so that the pieces cannot have moved unseen."""
        self.settings = settings
        self._sensed: frozenset[str] = frozenset()
        self._coins = Coins((False,) * MOST_DICE)
        self._touched_at = self._deaf_until = now
        self._probation = Probation()
        self._play = Play(game, settings, now, notes, watched=watched)
        self._modes: list[Mode] = [self._play]

    @property
    def view(self) -> View:
        return self._modes[-1].view

    @property
    def game(self) -> Game:
        return self._play.game

    @property
    def notes(self) -> Notes:
        return self._play.notes

    @property
    def question(self) -> Question | None:
        """The throw for which the computer or the coach waits for `Advice`."""
        return self._play.question

    @property
    def idle(self) -> bool:
        """Whether the game will stay as it is until the next touch, however long that takes."""
        top = self._modes[-1]
        return self._play.idle if top is self._play else not isinstance(top, Menu | Pairing | Lamps)

    def drops(self, event: Event, now: int) -> bool:
        """Whether this is the second half of a double press whose first half changed the mode."""
        return now < self._deaf_until and isinstance(event, Press) and not isinstance(event, MenuPress)

    def step(self, event: Event, now: int) -> list[Effect]:
        if isinstance(event, Tick):
            if 0 < self.settings.sleep_ms <= now - self._touched_at and not self._covered:
                self._cover(Asleep(self.view, now))
            return self._deliver(event, now)
        if isinstance(event, Squares):
            before, self._sensed = self._squares, event.closed
            if (event := self._squares) == before:
                return []
        if self.drops(event, now):
            return []
        if not isinstance(event, Advice):
            self._touched_at = now
        return self._handle(event, now)

    @property
    def _squares(self) -> Squares:
        return Squares(self._sensed - self.settings.ignored)

    @property
    def _owners(self) -> dict[str, Side]:
        return self.game.rules.owners(self.game.position)

    @property
    def _covered(self) -> bool:
        return not isinstance(self._modes[-1], Play | Victory)

    def _handle(self, event: Event, now: int) -> list[Effect]:
        top, settings = self._modes[-1], self.settings
        match event:
            case Advice():
                self._play.step(event, now)
            case Choose(changes):
                notice = " ".join(f"{title(name)}: {label(name, value)}." for name, value in changes.items())
                self._configure(with_choices(settings, changes), notice, now)
            case Ignore(square, ignored):
                squares = settings.ignored | {square} if ignored else settings.ignored - {square}
                self._configure(replace(settings, ignored=squares), sentences.ignoring(square, ignored), now)
            case Begin():
                self._begin(event, now)
            case ResumePress():
                return [ResumeWanted()]
            case ShutDown():
                self._cover(Goodbye(self.view, now))
            case Fault(reason) if not isinstance(top, Goodbye):
                self._cover(Faulted(self.view, reason, now))
                return [] if isinstance(top, Faulted) else [Sound(Cue.REFUSAL)]
            case Sleep() if not self._covered:
                self._cover(Asleep(self.view, now))
            case PairRequest() if not self._covered or isinstance(top, Asleep):
                self._cover(Pairing(self.view, now))
                return [Sound(Cue.AGAIN)]
            case LampTest() if not isinstance(top, Goodbye):
                self._cover(Lamps(self.view, now))
            case MenuPress() if not self._covered and not (top is self._play and self._play.wants_menu_presses):
                self._cover(Menu(self.view, settings, now))
                self._deaf_until = now
                return [Sound(Cue.CLICK)]
            case _:
                if isinstance(event, Coins):
                    self._coins = event
                return self._deliver(event, now)
        return []

    def _deliver(self, event: Event, now: int) -> list[Effect]:
        effects: list[Effect] = []
        for answer in self._modes[-1].step(event, now):
            if isinstance(answer, Leave):
                left = self._modes.pop()
                self._tell_top(now)
                if isinstance(left, Faulted):
                    self._play.wait_for_stillness(now)
                elif isinstance(left, Menu) and self._modes[-1] is self._play:
                    # The menu hid the throw, and a board without dice lights has no other way to show it.
                    self._play.show_throw_again(now)
                if isinstance(event, Press) and answer.event is not event:
                    self._ignore_double_press(now)
                effects += self._handle(answer.event, now) if answer.event else []
            elif isinstance(answer, Rematch):
                self._begin(Begin(Game(self.game.rules)), now)
            else:
                effects.append(answer)
                if isinstance(answer, Record):
                    self._probation.compare(self.settings.ignored, self._sensed, self._owners)
        if self._modes[-1] is self._play and (winner := self.game.winner):
            self._modes.append(Victory(self._play.view, winner, self._squares.closed, now))
        return effects

    def _cover(self, mode: Mode) -> None:
        self._play.drop_waiting_throw()
        if self._covered:
            self._modes.pop()
        self._modes.append(mode)

    def _configure(self, settings: TableSettings, notice: str, now: int) -> None:
        self.settings = settings
        self._play.configure(settings, notice, self._squares.closed, now)
        if isinstance(self._modes[-1], Menu | Asleep):
            self._modes.pop()
        if not self._covered:
            self._tell_top(now)

    def _begin(self, event: Begin, now: int) -> None:
        settings = with_choices(self.settings, event.choices)
        if event.chosen:
            settings = replace(settings, next_rules=event.game.rules.name)
        if self.game.winner:
            settings = replace(
                settings, ignored=settings.ignored - set(filter(self._probation.passed, settings.ignored))
            )
        self.settings, self._probation = settings, Probation()
        standing = {square: side for square, side in self._owners.items() if square in self._squares.closed}
        self._play = Play(event.game, settings, now, replace(event.notes, setting_up=True), standing)
        self._modes = [self._play]
        self._ignore_double_press(now)
        self._tell_top(now)

    def _tell_top(self, now: int) -> None:
        self._modes[-1].step(self._squares, now)
        self._modes[-1].step(self._coins, now)

    def _ignore_double_press(self, now: int) -> None:
        self._deaf_until = now + self.settings.timing.double_press_ms
