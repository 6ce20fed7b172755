"""The layers that speak of pieces: whose they are, where they may go, and what is wrong."""

from ur_pi.game import START, Move
from ur_pi.lights.palette import OFF, dim, mix
from ur_pi.lights.patterns import alternate, beckon, blink, breathe, knock, pulse, runner, shimmer, steady
from ur_pi.lights.scene import Scene
from ur_pi.table import Guidance, Phase

GLOW = 0.45
FAINT = 0.25
POINT_TO_START_MS = 3000


def pieces(scene: Scene) -> None:
    for square in scene.rules.board.rosettes:
        scene[square] = steady(dim(scene.palette.rosette, FAINT))
    for square, side in scene.view.owners.items():
        scene[square] = steady(dim(scene.palette.of(side), GLOW))


def due_side(scene: Scene) -> None:
    if side := scene.view.due:
        light, colour = scene.start(side), scene.palette.of(side)
        # On a square, a softer breath keeps it apart from a piece that can move.
        high = dim(colour, 0.65) if light in scene.rules.board.squares else colour
        scene[light] = breathe(scene[light](0) if light in scene.view.owners else dim(colour, FAINT), high)


def choices(scene: Scene) -> None:
    view = scene.view
    if view.phase is not Phase.CHOOSING or view.guidance is not Guidance.EVERYTHING:
        return
    colour = scene.palette.of(view.game.turn)
    for move in view.moves:
        if move.source != START:
            scene[move.source] = breathe(dim(colour, GLOW), colour)
        if view.names_moves(move.side):
            _path(scene, move)
    for move in view.moves:
        _target(scene, move)


def thinking(scene: Scene) -> None:
    """A spark runs along the lane of the seat that is choosing."""
    view = scene.view
    if view.phase is Phase.THINKING:
        for step, square in enumerate(scene.lane(view.game.turn)):
            scene[square] = runner(scene.palette.of(view.game.turn), delay=step * 160)


def coach(scene: Scene) -> None:
    """A hint flashes twice at both ends of its move, and a blunder's piece wavers."""
    view, palette = scene.view, scene.palette
    if move := view.hint:
        source = scene.start(move.side) if move.source == START else move.source
        for light in (source, scene.light_at(move.target, move.side)):
            scene[light] = knock(palette.target, steady(dim(palette.target, FAINT)))
    if view.warning and (move := view.move):
        light = scene.light_at(move.target, move.side)
        scene[light if light in scene else move.source] = breathe(
            dim(palette.warning, GLOW), palette.of(move.side), 1200
        )


def piece_in_hand(scene: Scene) -> None:
    view, move = scene.view, scene.view.move
    if move and (view.phase is Phase.IN_HAND or view.in_air) and view.guidance is not Guidance.MISTAKES:
        _path(scene, move)
        _target(scene, move)


def move_shown(scene: Scene) -> None:
    view, move = scene.view, scene.view.move
    if move is None or view.phase is not Phase.SHOWN or view.guidance is Guidance.MISTAKES:
        return
    if move.goes_home:
        _target(scene, move)
    elif not view.in_air:
        colour = scene.palette.of(move.side)
        scene[move.target] = shimmer(mix(colour, scene.palette.rosette, 0.5)) if move.again else steady(colour)
    if move.capture and (start := scene.start(move.side.other)) != move.target:
        scene.cover(start, view.touched_at, POINT_TO_START_MS, beckon(scene.palette.of(move.side.other)))


def mistakes(scene: Scene) -> None:
    view, palette = scene.view, scene.palette
    for place, side in view.check.items():
        scene[scene.light_at(place, side)] = alternate(palette.of(side), dim(palette.warning, 0.6), 1000)
    for place, side in view.put_on.items():
        scene[scene.light_at(place, side)] = beckon(palette.of(side))
    for square, side in view.take_off.items():
        scene[square] = blink(palette.of(side))


def doubts(scene: Scene) -> None:
    """A switch that may be faulty, and both ends of a move that the board asks about."""
    view, palette = scene.view, scene.palette
    if view.asking and view.move and view.ignored:
        for place in (view.move.source, view.move.target):
            scene[scene.light_at(place, view.move.side)] = beckon(palette.of(view.move.side))
    for square in view.suspect:
        scene[square] = knock(palette.warning, steady(OFF))


def _path(scene: Scene, move: Move) -> None:
    for square in scene.rules.path(move):
        if square not in scene.view.owners:
            scene[square] = steady(dim(scene.palette.target, FAINT + 0.1))


def _target(scene: Scene, move: Move) -> None:
    palette = scene.palette
    if not move.goes_home:
        plain = shimmer(palette.rosette) if move.rosette else steady(palette.target)
        scene[move.target] = pulse(palette.capture) if move.capture else plain
    elif (home := scene.light_at(move.target, move.side)) in scene:
        scene[home] = steady(palette.home)
    else:
        scene[move.source] = knock(palette.home, scene[move.source])
