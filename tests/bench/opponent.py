"""Each level's strength with no table, judged by the exact one, on dice that training never saw."""

from random import Random
from statistics import fmean, quantiles

from tests.bench.result import Result
from tests.bench.solver import data_dir, solved
from tests.support.strength import play, strength
from ur_pi.game import Side, rule_set
from ur_pi.opponent import LEVELS
from ur_pi.opponent.mind import built_in
from ur_pi.opponent.tables import Tables

SEED = 2600
GAMES = 100
TOP_GAMES = 400
NOVICE_GAMES = 200


def measure():
    weaker = 100
    for level in LEVELS:
        top = level is LEVELS[-1]
        measured, figures = against_perfect_play("finkel", level, TOP_GAMES if top else GAMES)
        yield Result(
            f"level {level.number}, against perfect play",
            figures,
            "at most 0.75 points" if top else "less than the level before",
            measured.points <= (0.75 if top else weaker),
        )
        weaker = measured.points
        share = against_a_novice(level)
        target, met = ("under 30 %", share < 0.3) if level is LEVELS[0] else ("over 40 %", share > 0.4)
        yield Result(f"level {level.number}, against a novice", f"wins {100 * share:.0f} %", target, met)
    yield speed("network", measured)
    measured, figures = against_perfect_play("blitz", LEVELS[-1], GAMES)
    yield Result("the search, against perfect blitz play", figures, "at most 10 points", measured.points <= 10)
    yield speed("search", measured)


def against_perfect_play(name, level, games):
    solved(name)
    rules = rule_set(name)
    table, _ = Tables(data_dir()).find(rules, rules.pieces)
    found = strength(rules, table, built_in(rules, rules.pieces), level, games, SEED)
    return found, (
        f"gives away {found.points:.2f} ± {found.error:.2f} points and makes {found.blunders:.1f} blunders a game; "
        f"its chances are off by {found.chance_error:.2f} points"
    )


def against_a_novice(level):
    """The novice captures if it can, else takes a rosette if it can, and else moves any piece."""
    rules, random = rule_set(), Random(SEED)
    judge = built_in(rules, rules.pieces)

    def novice(game):
        return max(game.moves, key=lambda move: (move.capture, move.again, random.random()))

    def computer(game):
        return level.choose(judge.rank(game.position, game.roll), random)

    sides = list(Side) * (NOVICE_GAMES // 2)
    return fmean(play(rules, {side: computer, side.other: novice}, random).winner is side for side in sides)


def speed(what, measured):
    mean, p99 = fmean(measured.milliseconds), quantiles(measured.milliseconds, n=100)[-1]
    return Result(f"a move by the {what}", f"{mean:.1f} ms, p99 {p99:.1f} ms", "20 ms", p99 <= 20)
