"""Measures a player by what its moves give away, by an exact table, in games against perfect play."""

import time
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from ur_pi.game import Game, Side
from ur_pi.opponent import BLUNDER
from ur_pi.opponent.evaluator import Evaluator


class Strength(NamedTuple):
    points: float
    """Given away in a game, on average. Over both sides, the player wins 50 % less this."""
    error: float
    """The standard error of `points`."""
    blunders: float
    chance_error: float
    """The mean error of the player's chances, in points."""
    milliseconds: list[float]
    """The processor time of each move that had a choice."""


def play(rules, players, random):
    """`players` has a function for each side, from a game with a choice of moves to a move."""
    game = Game(rules)
    while not game.winner:
        if moves := game.throw(game.dice.roll([random.random() < 0.5 for _ in range(4)])):
            game.play(players[game.turn](game) if len(moves) > 1 else moves[0])
    return game


def strength(rules, table, evaluator, level, games, seed):
    exact, random = Evaluator(rules, "table", table.evaluate), Random(seed)
    losses, errors, milliseconds = [], [], []

    def perfect(game):
        return exact.rank(game.position, game.roll)[0][0]

    def measured(game):
        started = time.process_time()
        ranking = evaluator.rank(game.position, game.roll)
        move = level.choose(ranking, random)
        milliseconds.append(1000 * (time.process_time() - started))
        wins = dict(exact.rank(game.position, game.roll))
        losses[-1].append(max(wins.values()) - wins[move])
        errors.extend(abs(win - wins[each]) for each, win in ranking)
        return move

    for number in range(games):
        side = list(Side)[number % 2]
        losses.append([])
        play(rules, {side: measured, side.other: perfect}, random)
    points = [100 * sum(each) for each in losses]
    blunders = fmean(sum(loss >= BLUNDER for loss in each) for each in losses)
    return Strength(fmean(points), stdev(points) / games**0.5, blunders, 100 * fmean(errors), milliseconds)
