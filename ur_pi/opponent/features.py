"""What a network is told about a packed position."""

import numpy as np

from ur_pi.game import Rules
from ur_pi.game.rules import MOST_PIECES
from ur_pi.opponent.packed import ROLLS, SQUARE_BITS, Floats, PackedRules, rival_bits, unpack
from ur_pi.opponent.search import turns_to_go
from ur_pi.opponent.steps import Integers

_MORE_THAN = np.tri(MOST_PIECES + 1, MOST_PIECES, -1, np.float32)
"""For each count, whether it is more than 0, more than 1, and so on."""
_ROLLS = np.array(ROLLS, np.int32)[:, None]


def position_features(packed: Integers, home: int, pieces: int) -> Floats:
    """For each side: which steps it is on, how many wait and how many are left, and how far it has to go."""
    squares, waiting = unpack(packed)
    on = squares[:, : home - 1].astype(np.float32)
    count, way = (on @ np.array([(1, home - step) for step in range(1, home)], np.float32)).T
    more_than = _MORE_THAN[:, :pieces]
    sides = np.hstack([on, more_than.take(waiting, 0), more_than.take(waiting + count.astype(np.uint16), 0)])
    return np.hstack([sides.reshape(len(packed), -1), _race(way + home * waiting, 50)])


def _race(to_go: Floats, usual: float) -> Floats:
    mine, theirs = to_go[::2], to_go[1::2]
    return np.column_stack([mine / usual, theirs / usual, (theirs - mine) / np.sqrt(mine + theirs)])


def _traits(rules: Rules) -> list[bool]:
    return [
        rules.safe_rosettes,
        rules.again_on_rosette,
        rules.again_on_capture,
        rules.entry == "first",
        rules.blocked == "skip" and rules.safe_rosettes,
        rules.going_home == "any",
    ]


class HouseFeatures:
    """A house network is also told the rules, and roughly what they make of the position."""

    def __init__(self, rules: PackedRules) -> None:
        route, self._odds = rules.route, rules.odds
        self._home = home = route.home
        self._rivals = np.zeros(SQUARE_BITS, np.float32)
        self._rivals[: home - 1] = rival_bits(route)[1:-1]
        traits = np.array([_traits(each) for each in rules.variants])
        self._traits = np.hstack([2 * traits - 1, 4 * rules.odds - 0.8], dtype=np.float32)
        self._turns = np.zeros((len(traits), 1 + SQUARE_BITS), np.float32)
        self._turns[:, :home] = [turns_to_go(each)[:home] for each in rules.variants]
        rosettes = sum(1 << bit for bit, square in enumerate(route.light) if square in route.board.rosettes)
        safe, again, _, first, skip, any_throw = traits.T
        landings = np.where(any_throw, -1, (1 << home) - 1)
        self._masks = np.array([safe * rosettes, (safe & ~skip) * rosettes, again * rosettes, landings], np.int32)
        self._entries = np.where(first, 1, 1 << _ROLLS - 1).astype(np.int32)

    def __call__(self, packed: Integers, variants: Integers) -> Floats:
        (squares, waiting), both = unpack(packed), variants.repeat(2)
        on, turns = squares.astype(np.float32), self._turns.take(both, 0)
        to_go = np.einsum("ns,ns->n", on, turns[:, 1:]) + waiting * turns[:, 0]
        # Bits for the squares of a side's route, with a row for each roll.
        own = packed.view(np.uint16)[::2].astype(np.int32)
        rivals = (on @ self._rivals).astype(np.int32).reshape(-1, 2)[:, ::-1].ravel()
        safe, barring, again, landings = self._masks.take(both, 1)
        reach = (own << _ROLLS | self._entries.take(both, 1) * (waiting > 0)) & (landings & ~own & ~(rivals & barring))
        foremost_victim = np.frexp((reach & (rivals & ~safe)).astype(np.float32))[1].astype(np.float32)
        odds = self._odds[:, 1:].T.take(both, 1)
        prospects = [foremost_victim / 4, reach & (again & ~(rivals & safe)) > 0, reach == 0]
        return np.hstack(
            [
                position_features(packed, self._home, MOST_PIECES),
                self._traits.take(variants, 0),
                _race(to_go, 25),
                *((odds * each).sum(0).reshape(-1, 2) for each in prospects),
            ]
        )
