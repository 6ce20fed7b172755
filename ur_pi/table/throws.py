"""The dice as the table knows them: what a throw counts, the throws that Undo discarded, and the coins."""

from ur_pi.game import MOST_DICE, Dice
from ur_pi.table.events import RollPress, Throw
from ur_pi.table.settings import DiceKind


class Throws:
    def __init__(self, kind: DiceKind, discarded: tuple[int, ...] = ()) -> None:
        self.kind = kind
        self.discarded = discarded
        self._coins: tuple[bool, ...] = (False,) * MOST_DICE
        self._spent = False
        """Whether the coins lie as the last throw left them."""

    @property
    def coins_unmoved(self) -> bool:
        return self.kind is DiceKind.COINS and self._spent

    def preview(self, dice: Dice) -> tuple[bool, ...] | None:
        """The coins in play, unless they still lie as the last throw left them."""
        return self._coins[: dice.count] if self.kind is DiceKind.COINS and not self.coins_unmoved else None

    def see_coins(self, marked: tuple[bool, ...]) -> None:
        if marked != self._coins:
            self._coins, self._spent = marked, False

    def discard(self, rolls: list[int]) -> None:
        """Keep throws that were taken back, so that Undo buys no new luck from `button` dice."""
        if self.kind is DiceKind.BUTTON:
            self.discarded = (*rolls, *self.discarded)

    def take(self, throw: Throw, dice: Dice) -> tuple[int, tuple[bool, ...]]:
        """A taken throw's total, and the marks of the dice in play."""
        self._spent = True
        if not isinstance(throw, RollPress):
            roll = throw.roll
        elif self.discarded and self.kind is DiceKind.BUTTON and self.discarded[0] in dice.rolls:
            roll, self.discarded = self.discarded[0], self.discarded[1:]
        else:
            return dice.roll(throw.marked), throw.marked[: dice.count]
        return roll, dice.marks(roll)
