"""Trains a built-in network on a solved table: `python -m ur_pi.opponent.train DATA_DIR`.

The examples are the choices that arise in games between good and bad players. What decides a move is the difference
between its chance and the other moves', so an error that all of a choice's moves share counts for little.
"""

from itertools import chain
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import click
import numpy as np
from numpy.typing import NDArray

from ur_pi.game import RULE_SETS, Position, Rules, Side
from ur_pi.opponent.evaluator import odds
from ur_pi.opponent.network import Floats, Network, network_path, untrained
from ur_pi.opponent.solver.solve import solve
from ur_pi.opponent.steps import Integers, as_steps
from ur_pi.opponent.tables import SolvedTable, Tables

HIDDEN = (160, 128, 96, 48)
BLURS = (0, 0.002, 0.005, 0.015, 0.04, 0.1)
"""Each player misjudges every move by about one of these."""
GAMES_AT_ONCE = 500
CHOICES_A_STEP = 340
RATE = 0.015
SHARED_ERROR = 0.1
"""How much the error that a choice's moves share counts, beside the errors between them."""
LARGE_ERROR = 0.002
"""Beyond this an error pulls no harder, so that rare wild positions do not drown the close calls."""


_Throw = tuple[NDArray[Any], ...]
"""The columns of `Examples` for one throw in many games, with each choice's size in place of its start."""


class Examples(NamedTuple):
    """The positions that moves lead to. Those of one choice are together."""

    mine: Integers
    theirs: Integers
    chances: Floats
    signs: Floats
    """1 where the side that moved is due again, and -1 where the other is."""
    starts: Integers
    """Where each choice begins, and where the last ends."""


def examples(rules: Rules, table: SolvedTable, games: int, random: Random) -> Examples:
    parts = [_play(rules, table, min(GAMES_AT_ONCE, games - done), random) for done in range(0, games, GAMES_AT_ONCE)]
    mine, theirs, chances, signs, sizes = (np.concatenate(each) for each in zip(*chain(*parts), strict=True))
    return Examples(mine, theirs, chances, signs, np.concatenate([[0], sizes.cumsum()]))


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
            found.append((mine.astype(np.int8), theirs.astype(np.int8), chances, signs, sizes))
            wins = iter((0.5 + signs * (chances - 0.5)).tolist())
            for moves, after, blurs in choosing:
                blur = blurs[moves[0].side is Side.DARK]
                going_on.append((max(after, key=lambda _: random.gauss(next(wins), blur)), blurs))
        playing = going_on
    return found


def fit(network: Network, data: Examples, steps: int, random: np.random.Generator) -> float:
    """Returns the typical error between a choice's moves, at the end."""
    inner = network.weights[:-1]
    others = [network.weights[-1], *network.biases]
    momenta = [np.zeros_like(each) for each in inner + others]
    squares = [np.zeros_like(each) for each in others]
    recent = 0.0
    for step in range(steps):
        gradients, error = _gradients(network, data, random.integers(len(data.starts) - 1, size=CHOICES_A_STEP))
        recent += (error - recent) / min(step + 1, 200)
        rate = RATE * min((step + 1) / 100, 1 - step / steps)
        for momentum, gradient in zip(momenta, gradients, strict=True):
            momentum += 0.05 * (gradient - momentum)
        # Muon for the matrices, and Adam for the rest.
        for weights, momentum in zip(inner, momenta, strict=False):
            weights *= 1 - 0.01 * rate
            weights -= rate * _orthogonal(momentum)
        for at, (weights, square) in enumerate(zip(others, squares, strict=True), len(inner)):
            square += (gradients[at] ** 2 - square) / min(step + 1, 100)
            weights -= 0.1 * rate * momenta[at] / (np.sqrt(square) + 1e-12)
    return recent


def _gradients(network: Network, data: Examples, choices: Integers) -> tuple[list[Floats], float]:
    """Those of the weights, then those of the biases."""
    sizes = data.starts[choices + 1] - data.starts[choices]
    firsts = sizes.cumsum() - sizes
    rows = np.repeat(data.starts[choices] - firsts, sizes) + np.arange(sizes.sum())
    *inputs, chances = network.activations(network.features(data.mine[rows], data.theirs[rows]))
    errors = data.signs[rows] * (chances - data.chances[rows])
    shared = _means(errors, firsts, sizes)
    between = (errors - shared).clip(-LARGE_ERROR, LARGE_ERROR)
    pull = between - _means(between, firsts, sizes) + SHARED_ERROR * shared.clip(-LARGE_ERROR, LARGE_ERROR)
    slope = (pull * data.signs[rows] * chances * (1 - chances))[:, None]
    of_weights, of_biases = [], []
    for layer in reversed(range(len(inputs))):
        of_weights.append(inputs[layer].T @ slope)
        of_biases.append(slope.sum(0))
        if layer:
            slope = slope @ network.weights[layer].T
            slope *= inputs[layer] > 0
    return of_weights[::-1] + of_biases[::-1], float(np.abs(errors - shared).mean())


def _means(values: Floats, firsts: Integers, sizes: Integers) -> Floats:
    return np.asarray(np.repeat(np.add.reduceat(values, firsts) / sizes, sizes), np.float32)


def _orthogonal(matrix: Floats) -> Floats:
    """The same directions with nearly equal strengths, by Newton-Schulz iteration."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / (np.linalg.norm(matrix) + 1e-20)
    for _ in range(5):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * square @ square - 4.775 * square) @ matrix
    return np.asarray(matrix)


@click.command(context_settings={"show_default": True})
@click.argument("data_dir", type=click.Path(file_okay=False, path_type=Path))
@click.option("--rules", "name", type=click.Choice(list(RULE_SETS)), default="finkel")
@click.option("--games", type=click.IntRange(1), default=24_000)
@click.option("--steps", type=click.IntRange(1), default=30_000)
@click.option("--seed", type=click.IntRange(0), default=0)
@click.option("--output", type=click.Path(dir_okay=False, path_type=Path), help="If not the package's own file.")
def main(data_dir: Path, name: str, games: int, steps: int, seed: int, output: Path | None) -> None:
    """Train a network on the table in DATA_DIR, which is solved first if need be."""
    rules, random = RULE_SETS[name], np.random.default_rng(seed)
    click.echo("Finding or solving the table...")
    table = Tables(data_dir).find(rules, rules.pieces)[0] or SolvedTable(solve(rules, data_dir), rules, rules.pieces)
    click.echo(f"Playing {games:,} games...")
    data = examples(rules, table, games, Random(seed))
    click.echo(f"Learning from {len(data.starts) - 1:,} choices...")
    network = untrained(rules, HIDDEN, random)
    error = fit(network, data, steps, random)
    network.save(path := output or network_path(rules))
    click.echo(f"Wrote {path}. The error between a choice's moves is typically {100 * error:.3f} points.")


if __name__ == "__main__":
    main()
