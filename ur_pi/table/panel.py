"""From raw scans of every switch to the table's events."""

from collections import Counter
from collections.abc import Callable, Iterable

from ur_pi.game import MOST_DICE
from ur_pi.referee import Debouncer
from ur_pi.table.events import TICK, Coins, Event, HintPress, KeyPress, MenuPress, Press, RollPress, Squares, UndoPress

_COINS = tuple(f"coin-{number}" for number in range(1, MOST_DICE + 1))
_KEYS = {f"key-{roll}": roll for roll in range(MOST_DICE + 1)}
_PLAIN: dict[str, Press] = {"undo": UndoPress(), "menu": MenuPress(), "hint": HintPress()}
PRESSES = (*_PLAIN, "roll", *_KEYS)


class Panel:
    """Debounces squares, coins, buttons and keys alike, so that their events keep the order in which they happened.

    `throw_dice` gives the four dice when Roll is pressed. Without it, the coins are the dice.
    """

    def __init__(
        self, squares: Iterable[str], debounce_scans: int, throw_dice: Callable[[], tuple[bool, ...]] | None = None
    ) -> None:
        self._squares = frozenset(squares)
        self._debouncer = Debouncer(debounce_scans)
        self.throw_dice = throw_dice
        self.raw: frozenset[str] = frozenset()
        """The last scan."""
        self.bounces = Counter[str]()
        """How often each switch has changed and changed back too soon to be believed."""

    @property
    def sensed(self) -> frozenset[str]:
        return self._debouncer.closed & self._squares

    @property
    def settled(self) -> bool:
        return self._debouncer.settled

    def read(self, scan: frozenset[str]) -> list[Event]:
        """The events of one scan. The last is always a tick."""
        before = self._debouncer.closed
        if scan != self.raw:
            self.bounces.update((scan ^ self.raw) - (scan ^ before))
            self.raw = scan
        closed = self._debouncer.feed(scan)
        if closed == before:
            return [TICK]
        changed, pressed = closed ^ before, closed - before
        events: list[Event] = []
        if changed & self._squares:
            events.append(Squares(self.sensed))
        if changed.intersection(_COINS):
            events.append(Coins(self._coins))
        events += (self.press(button) for button in PRESSES if button in pressed)
        return [*events, TICK]

    def press(self, button: str) -> Press:
        """The event of one of PRESSES going down."""
        if button == "roll":
            return RollPress(self.throw_dice() if self.throw_dice else self._coins)
        if button in _KEYS:
            return KeyPress(_KEYS[button], correction="roll" in self._debouncer.closed)
        return _PLAIN[button]

    @property
    def _coins(self) -> tuple[bool, ...]:
        return tuple(coin in self._debouncer.closed for coin in _COINS)
