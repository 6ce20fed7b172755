"""Each side's dice beside what fair dice would have shown."""

from collections import Counter
from collections.abc import Iterator
from math import comb, sqrt

from msgspec import Struct

from ur_pi.game import MOST_DICE, Dice, Game, Side
from ur_pi.game.dice import ROLL_OFF_DICE

_ROLLS = range(MOST_DICE + 1)


class Odds(Struct, frozen=True):
    """Ready for JSON. The averages are 0 before the first throw."""

    throws: int
    counts: tuple[int, ...]
    """How often each roll from 0 to 4 came."""
    expected: tuple[float, ...]
    """How often it comes with fair dice."""
    average: float
    fair_average: float
    spread: float
    """The standard deviation of the average of this many fair throws."""


def dice_odds(game: Game) -> dict[Side, Odds]:
    throws = list(_throws(game))
    return {side: _odds([(dice, roll) for thrower, dice, roll in throws if thrower is side]) for side in Side}


def _throws(game: Game) -> Iterator[tuple[Side, Dice, int]]:
    for index, roll in enumerate(game.roll_off):
        yield Side.DARK if index % 2 else Side.LIGHT, ROLL_OFF_DICE, roll
    throws = [(turn.side, turn.roll) for turn in game.turns]
    if game.roll is not None:
        throws.append((game.turn, game.roll))
    for index, (side, roll) in enumerate(throws):
        yield side, game.rules.first_dice if game.roll_off and index == 0 else game.rules.usual_dice, roll


def _odds(throws: list[tuple[Dice, int]]) -> Odds:
    expected, variance = [0.0 for _ in _ROLLS], 0.0
    for dice, times in Counter(dice for dice, _ in throws).items():
        chances = [(marked or dice.none_marked, comb(dice.count, marked) / 2**dice.count) for marked in _ROLLS]
        mean = sum(roll * chance for roll, chance in chances)
        for roll, chance in chances:
            expected[roll] += times * chance
            variance += times * chance * (roll - mean) ** 2
    rolls, many = [roll for _, roll in throws], max(len(throws), 1)
    return Odds(
        throws=len(rolls),
        counts=tuple(map(rolls.count, _ROLLS)),
        expected=tuple(expected),
        average=sum(rolls) / many,
        fair_average=sum(roll * times for roll, times in enumerate(expected)) / many,
        spread=sqrt(variance) / many,
    )
