"""The layers that speak of throws: the dice, the roll-off, a pass, a refusal, and a press that is wanted."""

from ur_pi.game import Side
from ur_pi.lights.moves import FAINT
from ur_pi.lights.palette import OFF, Colour, dim, mix
from ur_pi.lights.patterns import Pattern, alternate, breathe, knock, steady
from ur_pi.lights.scene import DICE, Scene
from ur_pi.table import Phase

SETTLE_MS = 600
WHITE: Colour = (255, 255, 255)
COUNT_MS = 1800
DRAIN_MS = 350
REFUSAL_MS = 400


def dice(scene: Scene) -> None:
    view, colour = scene.view, scene.palette.dice
    unmarked = steady(dim(colour, FAINT))
    if view.coins is not None:
        for die, marked in zip(DICE, view.coins, strict=False):
            scene[die] = breathe(dim(colour, 0.55), dim(colour, 0.8)) if marked else unmarked
    elif throw := view.throw:
        # Where no mark at all counts 4, the lights give the total and not the marks.
        marks = throw.marked if sum(throw.marked) == throw.roll else (True,) * throw.roll
        for index, marked in enumerate(marks):
            scene[DICE[index]] = steady(colour) if marked else unmarked
            scene.cover(DICE[index], throw.at, SETTLE_MS, _settle(WHITE if marked else OFF, scene[DICE[index]](0)))
    else:
        for die in DICE[: view.game.dice.count]:
            scene[die] = unmarked


def roll_off(scene: Scene) -> None:
    game = scene.view.game
    if game.turns or game.roll is not None or not game.roll_off:
        return
    for side, total in zip(Side, game.roll_off[-1 if len(game.roll_off) % 2 else -2 :], strict=False):
        colour = scene.palette.of(side)
        for index, square in enumerate(scene.lane(side)):
            if index < total or square != scene.start(side):
                scene[square] = steady(colour if index < total else dim(colour, FAINT))
        if side is game.turn and total and scene.start(side) == scene.lane(side)[0]:
            scene[scene.start(side)] = breathe(dim(colour, 0.7), colour)


def count_and_pass(scene: Scene) -> None:
    """Both give way as soon as a piece is touched."""
    view, throw = scene.view, scene.view.throw
    if throw is None or throw.roll_off or view.touched_at > throw.at:
        return
    lane, start = scene.lane(throw.side), throw.at
    if throw.roll and not scene.has_dice:
        flash = alternate(scene.palette.of(throw.side), OFF, COUNT_MS // 3)
        for index, square in enumerate(lane):
            scene.cover(square, start, COUNT_MS, flash if index < throw.roll else steady(OFF))
        start += COUNT_MS
    if throw.passed:
        for index, square in enumerate(lane):
            lit_for = SETTLE_MS + (len(lane) - index) * DRAIN_MS
            scene.cover(square, start, SETTLE_MS + (len(lane) + 1) * DRAIN_MS, _until(lit_for, scene.palette.warning))


def refusal(scene: Scene) -> None:
    if (at := scene.view.refused_at) is not None:
        for square in scene.rules.board.squares:
            if square not in scene.view.owners:
                scene.cover(square, at, REFUSAL_MS, steady(dim(scene.palette.warning, 0.6)))


def press_wanted(scene: Scene) -> None:
    view = scene.view
    if view.due and (view.asking or view.phase is Phase.UNKEYED):
        for square in scene.lane(view.due):
            scene[square] = knock(scene.palette.dice, scene[square])


def _settle(first: Colour, last: Colour) -> Pattern:
    """Marks a new throw, even one like the last. It shows no false face, since the targets are lit at once."""
    return lambda since: mix(first, last, since / SETTLE_MS)


def _until(end: int, colour: Colour) -> Pattern:
    return lambda since: colour if since < end else OFF
