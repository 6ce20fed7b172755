"""Which switches may be lying. Only the players can see the pieces, so this points and they decide."""

from collections import defaultdict, deque

from ur_pi.referee.watch import Watch

CHATTER_CHANGES = 20
CHATTER_MS = 5000
"""Quicker and longer than a player taps a piece in thought."""
INSISTENT = 2
"""Refusals in a row that one switch would explain. One more if nothing has moved, as people do press Roll too often."""


class Suspects:
    def __init__(self) -> None:
        self._changes: dict[str, deque[int]] = defaultdict(lambda: deque(maxlen=CHATTER_CHANGES))
        self._chattering: dict[str, int] = {}
        self._explaining: frozenset[str] = frozenset()
        self._refusals = 0
        self._insistent = False

    @property
    def squares(self) -> tuple[str, ...]:
        """Likeliest first."""
        return tuple(dict.fromkeys([*self._chattering, *(sorted(self._explaining) if self._insistent else ())]))

    @property
    def chattering(self) -> bool:
        return bool(self._chattering)

    def changed(self, squares: frozenset[str], now: int) -> None:
        for square in sorted(squares):
            times = self._changes[square]
            times.append(now)
            if square in self._chattering or (len(times) == CHATTER_CHANGES and now - times[0] <= CHATTER_MS):
                self._chattering[square] = now
        if squares & self._explaining:
            # That switch works, so the pieces were wrong.
            self.forget_refusals()

    def tick(self, now: int) -> bool:
        """Say whether a switch that chattered has now been quiet for long enough."""
        quiet = [square for square, at in self._chattering.items() if now - at > CHATTER_MS]
        for square in quiet:
            del self._chattering[square]
        return bool(quiet)

    def refused(self, watch: Watch) -> None:
        wanted = [watch.outcome(move) for move in watch.moves] if watch.move_due else [watch.standing]
        differences = [watch.closed ^ outcome for outcome in wanted]
        alone = frozenset().union(*(squares for squares in differences if len(squares) == 1))
        if watch.shown:
            self.forget_refusals()
        elif alone & self._explaining:
            self._explaining &= alone
            self._refusals += 1
        else:
            self._explaining, self._refusals = alone, 1
        self._insistent = self._refusals >= INSISTENT + (watch.at_rest and watch.move_due)

    def forget_refusals(self) -> None:
        self._explaining, self._refusals, self._insistent = frozenset(), 0, False

    def forget(self, squares: frozenset[str]) -> None:
        for square in squares:
            self._chattering.pop(square, None)
        self.forget_refusals()
