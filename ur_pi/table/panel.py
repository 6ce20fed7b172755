"""From raw scans of every switch to the table's events."""

from collections.abc import Callable, Iterable

from ur_pi.game import MOST_DICE
from ur_pi.referee import Debouncer
from ur_pi.table.events import TICK, Coins, Event, KeyPress, MenuPress, RollPress, Squares, UndoPress

_COINS = tuple(f"coin-{number}" for number in range(1, MOST_DICE + 1))
_KEYS = {f"key-{roll}": roll for roll in range(MOST_DICE + 1)}


class Panel:
    """Debounces squares, coins, buttons and keys alike, so that their events keep the order in which they happened.

    `throw_dice` gives the four dice when Roll is pressed. Without it, the coins are the dice.
    """

    def __init__(
        self, squares: Iterable[str], debounce_scans: int, throw_dice: Callable[[], tuple[bool, ...]] | None = None
    ) -> None:
        self._squares = frozenset(squares)
        self._debouncer = Debouncer(debounce_scans)
        self._throw_dice = throw_dice

    @property
    def sensed(self) -> frozenset[str]:
        return self._debouncer.closed & self._squares

    @property
    def settled(self) -> bool:
        return self._debouncer.settled

    def read(self, scan: frozenset[str]) -> list[Event]:
        """The events of one scan. The last is always a tick."""
        before = self._debouncer.closed
        closed = self._debouncer.feed(scan)
        if closed == before:
            return [TICK]
        changed, pressed = closed ^ before, closed - before
        coins = tuple(coin in closed for coin in _COINS)
        events: list[Event] = []
        if changed & self._squares:
            events.append(Squares(self.sensed))
        if changed.intersection(_COINS):
            events.append(Coins(coins))
        if "undo" in pressed:
            events.append(UndoPress())
        if "menu" in pressed:
            events.append(MenuPress())
        if "roll" in pressed:
            events.append(RollPress(self._throw_dice() if self._throw_dice else coins))
        events += (KeyPress(roll, correction="roll" in closed) for key, roll in _KEYS.items() if key in pressed)
        return [*events, TICK]
