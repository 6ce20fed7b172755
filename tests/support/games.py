"""Random games, and a way to compare games whole."""

from random import Random

from ur_pi.archive.stored import StoredGame, new_key
from ur_pi.game import Game


def step(game, random):
    """One throw, or one move."""
    if game.roll is None:
        game.throw(game.dice.roll([random.random() < 0.5 for _ in range(4)]))
    else:
        game.play(random.choice(game.moves))


def random_game(rules="finkel", seed=0, steps=100_000, position=None):
    game, random = Game(rules, position), Random(seed)
    for _ in range(steps):
        if game.winner:
            break
        step(game, random)
    return game


def stored_game(*arguments, **options):
    return StoredGame(new_key(), random_game(*arguments, **options))


def whole(game):
    game = getattr(game, "game", game)
    return game.rules, game.start, game.roll_off, game.turns, game.roll, game.position
