"""Positions written as squares."""

from ur_pi.game import Game, Position, Side, rule_set


def game_at(rules="finkel", light="", dark="", turn="light"):
    """`light` and `dark` list squares, steps and `home`. The pieces that they leave out wait at start."""
    rules = rule_set(rules) if isinstance(rules, str) else rules

    def steps(side, text):
        places = [rules.route.place(side, step) for step in range(rules.route.home + 1)]
        named = [int(word) if word.isdigit() else places.index(word) for word in text.split()]
        return (*named, *[0] * (rules.pieces - len(named)))

    return Game(rules, Position(steps(Side.LIGHT, light), steps(Side.DARK, dark), Side(turn)))
