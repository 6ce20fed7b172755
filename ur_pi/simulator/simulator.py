"""The daemon on a twin board, with pieces and a hand to move them."""

import time
from collections.abc import Callable
from random import Random

from ur_pi.config import Config
from ur_pi.daemon import Daemon
from ur_pi.devices import throw_dice
from ur_pi.game import Game, IllegalMoveError, OutOfTurnError
from ur_pi.simulator.board import TwinBoard
from ur_pi.table import Phase, View
from ur_pi.twin import Demo, Hand, HandError, Layout, Pieces, Script


class Simulator:
    """The scripts here look at the daemon's snapshot as a player looks at the lights. They act on magnets alone."""

    def __init__(
        self,
        config: Config,
        game: Game | None = None,
        *,
        demo: Random | None = None,
        dice: Callable[[], tuple[bool, ...]] = throw_dice,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        game = game or Game(config.rules.build())
        self.board = TwinBoard(config, sleep)
        self.circuit, self.strip = self.board.circuit, self.board.strip
        self.pieces = Pieces(self.circuit, Layout.of(game.rules, game.position))
        self.hand = Hand(config, self.circuit, self.pieces)
        self.daemon = Daemon(config, self.board.hardware, game, dice)
        self.demo = demo and Demo(config, self.hand, lambda: self._view.game, demo)
        self._unlabelled: Layout | None = None

    @property
    def _view(self) -> View:
        return self.daemon.snapshot.view

    def scan(self, now: int) -> None:
        if self.demo and self.hand.idle:
            self.hand.do(self.demo.turn())
        self.hand.advance(now)
        self.board.advance(now)
        before = self._view
        self.daemon.scan(now)
        if self._view is not before and self.pieces.layout is self._unlabelled:
            self._label_magnets()

    def close(self) -> None:
        self.board.close()

    def set_square(self, square: str, closed: bool) -> Script:
        """Place or remove a magnet that belongs to nobody in particular."""
        self.pieces.set_square(square, self.pieces.layout.squares.get(square, self._view.game.turn) if closed else None)
        self._unlabelled = self.pieces.layout
        yield 0

    def make_move(self, source: str) -> Script:
        """Carry out the legal move from `source`, putting back anything else that has been moved."""
        game = self._view.game.copy()
        try:
            move = game.play(source)
        except (IllegalMoveError, OutOfTurnError) as error:
            raise HandError(str(error)) from None
        yield from self.hand.arrange(Layout.of(game.rules, game.position), move.side)

    def tidy(self) -> Script:
        """Put the pieces where the sealed position has them, or after a victory, back at start."""
        game = self._view.game
        position = game.rules.start() if game.winner else game.position
        yield from self.hand.arrange(Layout.of(game.rules, position), game.turn)

    def _label_magnets(self) -> None:
        """Draw magnets that were placed through the API as the pieces that the table takes them for."""
        view, layout = self._view, self.pieces.layout
        rules, position = view.game.rules, view.game.position
        if view.phase is Phase.SHOWN and view.move:
            position = rules.after(position, view.move)
        owners = {**view.owners, **rules.owners(position)}
        squares = {square: owners.get(square, side) for square, side in layout.squares.items()}
        self._unlabelled = Layout.of(rules, position)._replace(squares=squares, held=layout.held)
        self.pieces.lay(self._unlabelled)
