"""The built-in opponent: a small network that has learnt a solved table. `train.py` makes it."""

import io
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ur_pi.game import Position, Rules
from ur_pi.opponent.solver.tablefile import family
from ur_pi.opponent.steps import Integers, as_steps
from ur_pi.wholefile import write_whole

FOLDER = Path(__file__).with_name("networks")
Floats = NDArray[np.float32]


class Network(NamedTuple):
    home: int
    pieces: int
    """It judges positions with up to so many pieces a side that are not yet home."""
    weights: list[Floats]
    biases: list[Floats]

    def features(self, mine: Integers, theirs: Integers) -> Floats:
        """For each side: which steps it is on, how many wait and how many are left, and how far it has to go."""
        columns, distances = [], []
        counts = np.arange(self.pieces)
        for steps in mine, theirs:
            on = np.bitwise_or.reduce(1 << steps.astype(np.int64), axis=1)
            columns.append(on[:, None] >> np.arange(1, self.home) & 1)
            columns += [which.sum(1, keepdims=True) > counts for which in (steps == 0, steps < self.home)]
            distances.append((self.home - steps).sum(1, keepdims=True))
        my_way, their_way = distances
        race = [my_way / 50, their_way / 50, (their_way - my_way) / np.sqrt(my_way + their_way)]
        return np.concatenate(columns + race, axis=1, dtype=np.float32)

    def activations(self, features: Floats) -> list[Floats]:
        """Each layer's inputs, and last the chances of the side that is due."""
        layers = [features]
        for weights, biases in zip(self.weights, self.biases, strict=True):
            sums = layers[-1] @ weights
            sums += biases
            layers.append(0.5 + 0.5 * np.tanh(sums[:, 0]) if len(biases) == 1 else np.maximum(sums, 0, out=sums))
        return layers

    def evaluate(self, positions: Sequence[Position]) -> Floats:
        return self.activations(self.features(*as_steps(positions)))[-1]

    def save(self, path: Path) -> None:
        layers = [np.vstack(layer).astype("<f2") for layer in zip(self.weights, self.biases, strict=True)]
        file = io.BytesIO()
        np.savez_compressed(file, *layers, pieces=self.pieces)
        write_whole(path, file.getvalue())


def untrained(rules: Rules, hidden: Sequence[int], random: np.random.Generator) -> Network:
    network = Network(rules.route.home, rules.pieces, [], [])
    inputs = network.features(*as_steps([rules.start()])).shape[1]
    for shape in pairwise((inputs, *hidden, 1)):
        network.weights.append(random.normal(0, shape[0] ** -0.5, shape).astype(np.float32))
        network.biases.append(np.zeros(shape[1], np.float32))
    return network


def network_path(rules: Rules) -> Path:
    return FOLDER / f"{family(rules)}.npz"


def load(path: Path, rules: Rules) -> Network:
    with np.load(path) as file:
        layers = [file[f"arr_{number}"].astype(np.float32) for number in range(len(file) - 1)]
        return Network(
            rules.route.home, int(file["pieces"]), [each[:-1] for each in layers], [each[-1] for each in layers]
        )
