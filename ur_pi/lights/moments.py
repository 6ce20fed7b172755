"""The patterns that take the whole board: ready, victory, fault and asleep."""

from math import sin, tau

from ur_pi.lights.moves import FAINT
from ur_pi.lights.palette import OFF, Colour, dim
from ur_pi.lights.patterns import Pattern, alternate, breathe, steady
from ur_pi.lights.scene import Scene

WAVE_MS = 700
WAVE_STEP_MS = 90


def ready(scene: Scene) -> None:
    """One wave of gold rolls down the length of the board."""
    view = scene.view
    if view.greeting and not view.owners:
        colour = scene.palette.rosette
        for square in scene.rules.board.squares:
            start = view.since + (int(square[1:]) - 1) * WAVE_STEP_MS
            scene.cover(square, start, WAVE_MS, lambda since: dim(colour, sin(tau * since / WAVE_MS / 2)))


def victory(scene: Scene) -> None:
    """The winner's colour runs along their route, over and over, to a bright home."""
    winner = scene.view.game.winner
    assert winner is not None, "victory has a winner"
    colour = scene.palette.of(winner)
    for step, square in enumerate(scene.rules.route.squares(winner)):
        scene[square] = _runner(colour, delay=step * 160)
    scene[f"{winner}-home"] = steady(scene.palette.rosette)


def fault(scene: Scene) -> None:
    """A chequerboard that swaps once a second."""
    colour = dim(scene.palette.warning, 0.7)
    for square in scene.rules.board.squares:
        odd = (ord(square[0]) + int(square[1:])) % 2
        scene[square] = alternate(colour, OFF, 2000) if odd else alternate(OFF, colour, 2000)


def asleep(scene: Scene) -> None:
    """Only the rosettes, very slow and faint."""
    colour = scene.palette.rosette
    for square in scene.rules.board.rosettes:
        scene[square] = breathe(dim(colour, 0.12), dim(colour, FAINT + 0.05), 6000)


def _runner(colour: Colour, delay: int) -> Pattern:
    return lambda now: dim(colour, 1 - 0.85 * ((now - delay) % 960) / 960)
