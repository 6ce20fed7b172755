"""Trains a named rule set's network on its solved table, from the choices in games between good and bad players."""

from collections.abc import Sequence
from itertools import chain, pairwise
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ur_pi.game import Position, Rules, Side
from ur_pi.opponent.evaluator import odds
from ur_pi.opponent.features import position_features
from ur_pi.opponent.network import Network
from ur_pi.opponent.packed import Floats, pack
from ur_pi.opponent.steps import Integers, as_steps
from ur_pi.opponent.tables import SolvedTable
from ur_pi.opponent.training.learner import Learner, Method, TrainingBatch

HIDDEN = (160, 128, 96, 48)
BLURS = (0, 0.002, 0.005, 0.015, 0.04, 0.1)
"""Each player misjudges every move by about one of these."""
GAMES_AT_ONCE = 500
CHOICES_A_STEP = 340
METHOD = Method(rate=0.015, freshness=0.05, shared_error=0.1, large_error=0.002)

_Throw = tuple[NDArray[Any], ...]
"""The columns of `Examples` for one throw in many games, with each choice's size in place of its start."""


class Examples(NamedTuple):
    """The positions that moves lead to. Those of one choice are together."""

    packed: Integers
    chances: Floats
    signs: Floats
    """1 where the side that moved is due again, and -1 where the other is."""
    starts: Integers
    """Where each choice begins, and where the last ends."""


def examples(rules: Rules, table: SolvedTable, games: int, random: Random) -> Examples:
    parts = [_play(rules, table, min(GAMES_AT_ONCE, games - done), random) for done in range(0, games, GAMES_AT_ONCE)]
    packed, chances, signs, sizes = (np.concatenate(each) for each in zip(*chain(*parts), strict=True))
    return Examples(packed, chances, signs, np.concatenate([[0], sizes.cumsum()]))


def _play(rules: Rules, table: SolvedTable, games: int, random: Random) -> list[_Throw]:
    """Plays games side by side, so that each throw of them all is one look into the table."""
    rolls, weights = zip(*odds(rules.usual_dice).items(), strict=True)
    # One game in four is a shorter one, whose other pieces count as home.
    counts = [random.randint(min(3, rules.pieces), rules.pieces) if n % 4 == 0 else rules.pieces for n in range(games)]
    starts = [(0,) * count + (rules.route.home,) * (rules.pieces - count) for count in counts]
    playing = [(Position(steps, steps), random.choices(BLURS, k=2)) for steps in starts]
    found: list[_Throw] = []
    while playing:
        choosing, going_on = [], []
        for (position, blurs), roll in zip(playing, random.choices(rolls, weights, k=len(playing)), strict=True):
            moves = rules.moves(position, roll)
            after = [rules.after(position, move) for move in moves] or [position._replace(turn=position.turn.other)]
            if len(after) > 1:
                choosing.append((moves, after, blurs))
            elif not rules.winner(after[0]):
                going_on.append((after[0], blurs))
        if choosing:
            mine, theirs = as_steps([each for _, after, _ in choosing for each in after])
            chances = table.chances(mine, theirs).astype(np.float32)
            signs = np.array([1 if move.again else -1 for moves, _, _ in choosing for move in moves], np.float32)
            sizes = np.array([len(moves) for moves, _, _ in choosing])
            found.append((pack(mine, theirs, rules.route.home), chances, signs, sizes))
            wins = iter((0.5 + signs * (chances - 0.5)).tolist())
            for moves, after, blurs in choosing:
                blur = blurs[moves[0].side is Side.DARK]
                going_on.append((max(after, key=lambda _: random.gauss(next(wins), blur)), blurs))
        playing = going_on
    return found


def untrained(rules: Rules, hidden: Sequence[int], random: np.random.Generator) -> Network:
    network, home = Network(rules.pieces, [], []), rules.route.home
    inputs = position_features(pack(*as_steps([rules.start()]), home), home, rules.pieces).shape[1]
    for shape in pairwise((inputs, *hidden, 1)):
        network.weights.append(random.normal(0, shape[0] ** -0.5, shape).astype(np.float32))
        network.biases.append(np.zeros(shape[1], np.float32))
    return network


def fit(network: Network, rules: Rules, data: Examples, steps: int, random: np.random.Generator) -> float:
    """Returns the typical error between a choice's moves, at the end."""
    learner = Learner(network, METHOD, steps)
    for _ in range(steps):
        choices = random.integers(len(data.starts) - 1, size=CHOICES_A_STEP)
        sizes = data.starts[choices + 1] - data.starts[choices]
        rows = np.repeat(data.starts[choices] - (sizes.cumsum() - sizes), sizes) + np.arange(sizes.sum())
        features = position_features(data.packed[rows], rules.route.home, network.pieces)
        learner.learn(TrainingBatch(features, data.chances[rows], data.signs[rows], sizes))
    return learner.error
