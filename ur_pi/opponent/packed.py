"""Positions packed into one number each, and every throw from thousands of them at once.

A packed position is four 16-bit words: a bit for each square of the route that the side that is due stands on, the
count of its pieces at start, and the same two for the other side. Pieces that are home are left out. That fits a route
of up to 16 squares that crosses none twice, as every route with a network does.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ur_pi.game import Position, Route, Rules
from ur_pi.game.dice import MOST_DICE
from ur_pi.opponent.evaluator import odds
from ur_pi.opponent.steps import Integers

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]
SQUARE_BITS, SIDE_BITS = 16, 32
ONE_WAITING = 1 << SQUARE_BITS
ROLLS = range(1, MOST_DICE + 1)
_BARRED = 0
"""The landing of a move that is not legal."""


def pack(mine: Integers, theirs: Integers, home: int) -> Integers:
    """From a row of steps for either side."""
    worth = _worth(home)
    return np.asarray(worth[mine].sum(1) | worth[theirs].sum(1) << SIDE_BITS)


def unpack(packed: Integers) -> tuple[NDArray[np.uint8], NDArray[np.uint16]]:
    """Two rows for each position, the due side's first: 1 for each square that it is on, and its pieces at start."""
    words = packed.view(np.uint16)
    squares = np.unpackbits(words[::2].copy().view(np.uint8), bitorder="little")
    return squares.reshape(-1, SQUARE_BITS), words[1::2]


def swapped(packed: Integers) -> Integers:
    """With the other side due."""
    return packed >> SIDE_BITS | packed << SIDE_BITS


def is_lost(packed: Integers) -> Flags:
    """Whether the other side has every piece home."""
    return np.asarray(packed >> SIDE_BITS == 0)


def rival_bits(route: Route) -> Integers:
    """For each step, the bit of the other side's piece on the same square, or 0."""
    bits = [1 << route.dark.index(square) if square in route.dark else 0 for square in route.light]
    return np.array([0, *bits, 0])


def _worth(home: int) -> Integers:
    """What a piece on each step adds to its side's half of the number."""
    return np.array([ONE_WAITING, *(1 << bit for bit in range(home - 1)), 0])


class Throws(NamedTuple):
    """The moves from some positions. The matrices have a row for each piece and a column for each roll above 0."""

    owners: Integers
    """The position that each row belongs to."""
    firsts: Integers
    """Each position's first row."""
    legal: Flags
    again: Flags
    after: Integers
    """What the move leaves, packed for the side that throws next."""


class PackedRules:
    """Some rule sets on one route, as arrays. It learns each from how the game treats one piece against one."""

    def __init__(self, variants: Sequence[Rules]) -> None:
        self.variants, self.route = variants, variants[0].route
        home = self.route.home
        self._worth, self._rivals = _worth(home), rival_bits(self.route) << SIDE_BITS
        self._own = self._worth % ONE_WAITING
        self.odds = np.array([[odds(each.usual_dice).get(roll, 0) for roll in (0, *ROLLS)] for each in variants], "f4")
        self._landings = np.full((2, len(variants), home, len(ROLLS)), _BARRED)
        """Where a roll takes a piece: when its target is free of opponents, and when it is not."""
        self._again = np.zeros((len(variants), home + 1, 2), bool)
        """Whether landing on a step earns another throw: with no capture, and with one."""
        for variant, rules in enumerate(variants):
            for step in range(home):
                for roll in filter(None, rules.usual_dice.rolls):
                    for free in rules.moves(Position((step,), (0,)), roll):
                        rival = int(self._rivals[free.target_step] >> SIDE_BITS).bit_length()
                        for met, move in enumerate([free, *rules.moves(Position((step,), (rival,)), roll)]):
                            self._landings[met, variant, step, roll - 1] = move.target_step
                            self._again[variant, move.target_step, int(move.capture)] = move.again

    def throws(self, packed: Integers, variants: Integers) -> Throws:
        """`variants` says which of the rule sets each position is played by."""
        squares, waiting = unpack(packed)
        owners, steps = np.column_stack([waiting[::2] > 0, squares[::2]]).nonzero()
        before, variant = packed[owners, None], variants[owners]
        free, met = self._landings[0, variant, steps], self._landings[1, variant, steps]
        landing: Integers = np.where(before & self._rivals[free], met, free)
        victim = before & self._rivals[landing]
        capture = victim > 0
        legal = (landing != _BARRED) & ((before & self._own[landing]) == 0)
        again = self._again[variant[:, None], landing, capture.view(np.int8)]
        after = before - self._worth[steps, None] + self._worth[landing] - victim + capture * (ONE_WAITING << SIDE_BITS)
        firsts = np.flatnonzero(np.diff(owners, prepend=-1))
        return Throws(owners, firsts, legal, again, np.where(again, after, swapped(after)))
