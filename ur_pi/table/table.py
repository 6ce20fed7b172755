"""The stack of modes, and every change from one to another."""

from ur_pi.game import MOST_DICE, Game
from ur_pi.table.asleep import Asleep
from ur_pi.table.effects import Cue, Effect, Sound
from ur_pi.table.events import Coins, Event, Fault, Press, Squares, Tick
from ur_pi.table.fault import Faulted
from ur_pi.table.mode import Leave, Mode, Rematch
from ur_pi.table.play import Play
from ur_pi.table.settings import TableSettings
from ur_pi.table.victory import Victory
from ur_pi.table.view import View


class Table:
    """Play lies at the bottom of the stack. Only the top mode gets events, and one that is uncovered is first told
    where the pieces and the coins now are."""

    def __init__(self, game: Game, settings: TableSettings, now: int = 0) -> None:
        self._settings = settings
        self._squares = Squares(frozenset())
        self._coins = Coins((False,) * MOST_DICE)
        self._touched_at = self._deaf_until = now
        self._play = Play(game, settings, now)
        self._modes: list[Mode] = [self._play]

    @property
    def view(self) -> View:
        return self._modes[-1].view

    @property
    def game(self) -> Game:
        return self._play.game

    @property
    def idle(self) -> bool:
        """Whether the game will stay as it is until the next touch, however long that takes."""
        return self._modes[-1] is not self._play or self._play.idle

    def step(self, event: Event, now: int) -> list[Effect]:
        top = self._modes[-1]
        if isinstance(event, Tick):
            if 0 < self._settings.sleep_ms <= now - self._touched_at and not isinstance(top, Asleep | Faulted):
                self._modes.append(Asleep(top.view, now))
            return self._deliver(event, now)
        self._touched_at = now
        if isinstance(event, Squares):
            self._squares = event
        elif isinstance(event, Coins):
            self._coins = event
        elif isinstance(event, Fault) and not isinstance(top, Faulted):
            self._play.drop_waiting_throw()
            if isinstance(top, Asleep):
                self._modes.pop()
            self._modes.append(Faulted(top.view, event.reason, now))
            return [Sound(Cue.REFUSAL)]
        elif isinstance(event, Press):
            if now < self._deaf_until:
                return []
            if isinstance(top, Asleep):
                self._ignore_double_press(now)
        return self._deliver(event, now)

    def _deliver(self, event: Event, now: int) -> list[Effect]:
        effects: list[Effect] = []
        for answer in self._modes[-1].step(event, now):
            if isinstance(answer, Leave):
                self._modes.pop()
                effects += self._uncover(answer.event, now)
            elif isinstance(answer, Rematch):
                self._play = Play(Game(self.game.rules), self._settings, now)
                self._modes = [self._play]
                self._ignore_double_press(now)
                effects += self._uncover(None, now)
            else:
                effects.append(answer)
        if self._modes[-1] is self._play and (winner := self.game.winner):
            self._modes.append(Victory(self._play.view, winner, self._squares.closed, now))
        return effects

    def _uncover(self, event: Event | None, now: int) -> list[Effect]:
        self._modes[-1].step(self._squares, now)
        self._modes[-1].step(self._coins, now)
        return [] if event is None else self._deliver(event, now)

    def _ignore_double_press(self, now: int) -> None:
        self._deaf_until = now + self._settings.timing.double_press_ms
