"""Expectimax over packed positions, with a network at the leaves. Each throw deep is one batch."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ur_pi.game import Position
from ur_pi.opponent.packed import Floats, PackedRules, Throws, is_lost, pack, swapped
from ur_pi.opponent.steps import Integers, as_steps

Guess = Callable[[Integers, Integers], Floats]
"""The chance of the side that is due in each packed position, given the rule set of each."""

LEAST_SHARE = 0.005
"""A deep look follows a line of play while it is at least this likely, which bounds its work."""
MOST_THROWS = 8
RIVAL_MOVE = 0.002
"""Along a line it follows the best move, and any that seem to be within this of it."""


class _Outlook(NamedTuple):
    """One throw on from some positions."""

    throws: Throws
    leads: Integers
    """Where each legal move leads, and then where each position's pass does."""

    def wins(self, chances: Floats) -> tuple[Floats, Floats]:
        """Given the chances at `leads`: the mover's after each move (-1 if it is not legal), and after each pass."""
        throws, count = self.throws, len(self.throws.firsts)
        wins = np.full(throws.legal.shape, -1, np.float32)
        wins[throws.legal] = np.where(throws.again[throws.legal], chances[:-count], 1 - chances[:-count])
        return wins, 1 - chances[-count:]

    def expected(self, chances: Floats, odds: Floats) -> Floats:
        wins, passing = self.wins(chances)
        best = np.maximum.reduceat(wins, self.throws.firsts)
        return np.asarray((odds[:, 1:] * np.where(best < 0, passing[:, None], best)).sum(1) + odds[:, 0] * passing)

    def likelihoods(self, chances: Floats, odds: Floats) -> Floats:
        """How likely each of `leads` is. Moves that seem about as good as each other share their roll's odds."""
        owners, firsts, legal, _, _ = self.throws
        wins, _ = self.wins(chances)
        rivals = legal & (wins >= np.maximum.reduceat(wins, firsts)[owners] - RIVAL_MOVE)
        counts = np.add.reduceat(rivals, firsts, dtype=np.float32)
        moving = rivals * (odds[:, 1:] / np.maximum(counts, 1))[owners]
        return np.concatenate([moving[legal], odds[:, 0] + (odds[:, 1:] * (counts == 0)).sum(1)])


class Lookahead:
    def __init__(self, rules: PackedRules, guess: Guess) -> None:
        self._rules, self._guess = rules, guess

    def one_throw(self, packed: Integers, variants: Integers) -> Floats:
        outlook = self._outlook(packed, variants)
        throws = outlook.throws
        onward = np.concatenate([variants[throws.owners].repeat(throws.legal.sum(1)), variants])
        return outlook.expected(self._judge(outlook.leads, onward), self._rules.odds[variants])

    def quickly(self, positions: Sequence[Position]) -> Floats:
        """One throw ahead, under the first rule set."""
        return self.one_throw(self._pack(positions), np.zeros(len(positions), np.int64))

    def deeply(self, positions: Sequence[Position]) -> Floats:
        """As far ahead as play is likely, under the first rule set. The positions share a fixed amount of work."""
        return self._follow(self._pack(positions), np.full(len(positions), 1 / len(positions)), MOST_THROWS)

    def _follow(self, packed: Integers, shares: np.ndarray, throws: int) -> Floats:
        outlook, odds = self._outlook(packed, np.zeros_like(packed)), self._rules.odds[:1]
        # Different orders of the same moves meet again.
        leads, places = np.unique(outlook.leads, return_inverse=True)
        chances = self._judge(leads, np.zeros_like(leads))
        onward = np.bincount(places, outlook.likelihoods(chances[places], odds * shares[:, None]))
        further = (onward >= LEAST_SHARE) & ~is_lost(leads)
        if throws > 1 and further.any():
            chances[further] = self._follow(leads[further], onward[further], throws - 1)
        return outlook.expected(chances[places], odds)

    def _outlook(self, packed: Integers, variants: Integers) -> _Outlook:
        throws = self._rules.throws(packed, variants)
        return _Outlook(throws, np.concatenate([throws.after[throws.legal], swapped(packed)]))

    def _judge(self, packed: Integers, variants: Integers) -> Floats:
        return np.asarray(self._guess(packed, variants) * ~is_lost(packed))

    def _pack(self, positions: Sequence[Position]) -> Integers:
        return pack(*as_steps(positions), self._rules.route.home)
