"""How other threads take part. Each request is carried out by the scan thread, and its future completes once the
snapshot shows the result, or fails with a UserError."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Any, TypeVar

from ur_pi.archive.stored import StoredGame
from ur_pi.daemon.dispatcher import Dispatcher
from ur_pi.daemon.names import WhichGame
from ur_pi.errors import UserError
from ur_pi.game import Game, Side
from ur_pi.messages import Message, Phrase
from ur_pi.table import Phase
from ur_pi.table.choices import new_rules
from ur_pi.table.events import Begin, Complaint, Ignore, LampTest, PairRequest, ShutDown
from ur_pi.table.panel import PRESSES

PHONE_WAITS = Phrase("phone-waits", "A phone is waiting to be paired. Answer it with a button on the board first.")
BOARD_BUSY = Phrase("board-busy", "The board is busy with its menu, a fault or another phone. Try again in a moment.")

T = TypeVar("T")
log = logging.getLogger(__name__)


class Remote:
    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher
        self._requests: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        self._answers: list[tuple[Future[Any], object]] = []
        self._pairing: Future[bool] | None = None

    def press(self, button: str) -> Future[None]:
        def press() -> None:
            if button not in PRESSES:
                raise UserError(f"There is no button called {button[:40]!r}. Use one of: {', '.join(PRESSES)}.")
            if self._pairing:
                raise UserError(PHONE_WAITS())
            self._dispatcher.step(self._dispatcher.panel.press(button))

        return self._ask(press)

    def choose(self, **changes: Any) -> Future[None]:
        return self._ask(lambda: self._dispatcher.choose(changes))

    def new_game(self, rules: str | None = None, short: bool = False) -> Future[None]:
        def begin() -> None:
            table = self._dispatcher.table
            game = Game(new_rules(table.game.rules, table.settings, rules and rules.lower(), short))
            self._dispatcher.step(Begin(game, chosen=rules is not None))

        return self._ask(begin)

    def resume(self, stored: StoredGame) -> Future[None]:
        return self._ask(lambda: self._dispatcher.resume(stored))

    def rename(self, side: Side, name: str, game: WhichGame | None = None) -> Future[None]:
        return self._ask(lambda: self._dispatcher.rename(Side(side), name, game))

    def ignore(self, square: str, ignored: bool = True) -> Future[None]:
        def ignore() -> None:
            if square not in (squares := self._dispatcher.table.game.rules.board.squares):
                raise UserError(f"There is no square {square[:40]!r}. Use one of: {', '.join(squares)}.")
            self._dispatcher.step(Ignore(square, ignored))

        return self._ask(ignore)

    def shut_down(self) -> Future[None]:
        return self._ask(lambda: self._dispatcher.step(ShutDown()))

    def test_leds(self) -> Future[None]:
        return self._ask(lambda: self._dispatcher.step(LampTest()))

    def complain(self, reason: Message | str) -> Future[None]:
        return self._ask(lambda: self._dispatcher.step(Complaint(reason)))

    def switches(self) -> Future[dict[str, Any]]:
        panel = self._dispatcher.panel
        return self._ask(lambda: {"closed": sorted(panel.raw), "chatter": dict(panel.bounces)})

    def traces(self) -> Future[dict[str, str]]:
        return self._ask(self._dispatcher.recorder.traces)

    def pair(self) -> Future[bool]:
        """Whether someone at the board says yes."""
        future: Future[bool] = Future()

        def ask_the_board() -> None:
            if self._pairing is None:
                self._dispatcher.paired = False
                self._dispatcher.step(PairRequest())
            if self._pairing or self._dispatcher.table.view.phase is not Phase.PAIRING:
                raise UserError(BOARD_BUSY())
            self._pairing = future

        self._requests.put((ask_the_board, future))
        return future

    def serve(self) -> None:
        """For the scan thread."""
        if self._pairing and self._dispatcher.table.view.phase is not Phase.PAIRING:
            self._answers.append((self._pairing, self._dispatcher.paired))
            self._pairing = None
        while not self._requests.empty():
            request, future = self._requests.get()
            if not future.set_running_or_notify_cancel():
                continue
            try:
                result = request()
            except Exception as error:
                # No request may end the scan thread, and with it the game.
                if not isinstance(error, UserError):
                    log.exception("A request failed.")
                future.set_exception(error)
            else:
                if future is not self._pairing:
                    self._answers.append((future, result))

    @property
    def owes_answers(self) -> bool:
        return bool(self._answers)

    def answer(self) -> None:
        """For the scan thread, once it has published the snapshot."""
        while self._answers:
            future, result = self._answers.pop(0)
            future.set_result(result)

    def _ask(self, request: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        self._requests.put((request, future))
        return future
