"""Teaches a network the chances after the moves of a choice.

What decides a move is the difference between its chance and the other moves', so an error that all of a choice's moves
share counts for less.
"""

from typing import NamedTuple

import numpy as np

from ur_pi.opponent.network import Network
from ur_pi.opponent.packed import Floats
from ur_pi.opponent.steps import Integers

WARM_UP_STEPS = 100


class TrainingBatch(NamedTuple):
    """The positions that moves lead to. Those of one choice are together."""

    features: Floats
    chances: Floats
    signs: Floats
    """1 where the side that moved is due again, and -1 where the other is."""
    sizes: Integers
    """How many moves each choice has."""


class Method(NamedTuple):
    rate: float
    freshness: float
    """The newest gradient's share of the momentum."""
    shared_error: float
    """How much the error that a choice's moves share counts, beside the errors between them."""
    large_error: float
    """Beyond this an error pulls no harder, so that rare wild positions do not drown the close calls."""


class Learner:
    """Changes the network in place, ever more gently over so many `steps`: Muon for matrices, and Adam for the rest."""

    def __init__(self, network: Network, method: Method, steps: int) -> None:
        self._network, self._method, self._steps, self._done = network, method, steps, 0
        self._inner, self._others = network.weights[:-1], [network.weights[-1], *network.biases]
        self._momenta = [np.zeros_like(each) for each in self._inner + self._others]
        self._squares = [np.zeros_like(each) for each in self._others]
        self.error = 0.0
        """The typical error between a choice's moves, lately."""

    def learn(self, batch: TrainingBatch) -> None:
        gradients, error = self._gradients(batch)
        rate = self._method.rate * min((self._done + 1) / WARM_UP_STEPS, 1 - self._done / self._steps)
        self._done += 1
        self.error += (error - self.error) / min(self._done, 200)
        for momentum, gradient in zip(self._momenta, gradients, strict=True):
            momentum += self._method.freshness * (gradient - momentum)
        for weights, momentum in zip(self._inner, self._momenta, strict=False):
            weights *= 1 - 0.01 * rate
            weights -= rate * _orthogonal(momentum)
        for at, (weights, square) in enumerate(zip(self._others, self._squares, strict=True), len(self._inner)):
            square += (gradients[at] ** 2 - square) / min(self._done, 100)
            weights -= 0.1 * rate * self._momenta[at] / (np.sqrt(square) + 1e-12)

    def _gradients(self, batch: TrainingBatch) -> tuple[list[Floats], float]:
        """Those of the weights, then those of the biases."""
        features, wanted, signs, sizes = batch
        large = self._method.large_error
        *inputs, chances = self._network.activations(features)
        errors = signs * (chances - wanted)
        shared = _means(errors, sizes)
        between = (errors - shared).clip(-large, large)
        pull = between - _means(between, sizes) + self._method.shared_error * shared.clip(-large, large)
        slope = (pull * signs * chances * (1 - chances))[:, None]
        of_weights, of_biases = [], []
        for layer in reversed(range(len(inputs))):
            of_weights.append(inputs[layer].T @ slope)
            of_biases.append(slope.sum(0))
            if layer:
                slope = slope @ self._network.weights[layer].T
                slope *= inputs[layer] > 0
        return of_weights[::-1] + of_biases[::-1], float(np.abs(errors - shared).mean())


def _means(values: Floats, sizes: Integers) -> Floats:
    return np.asarray(np.repeat(np.add.reduceat(values, sizes.cumsum() - sizes) / sizes, sizes), np.float32)


def _orthogonal(matrix: Floats) -> Floats:
    """The same directions with nearly equal strengths, by Newton-Schulz iteration."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / (np.linalg.norm(matrix) + 1e-20)
    for _ in range(5):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * square @ square - 4.775 * square) @ matrix
    return np.asarray(matrix)
