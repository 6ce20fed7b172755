"""The body of GET /api/state."""

from ur_pi.archive.record import game_record, move_record
from ur_pi.config import COINS, NOTHING
from ur_pi.daemon import Daemon
from ur_pi.game import Side
from ur_pi.simulator import Simulator


def state(daemon: Daemon, simulator: Simulator | None) -> dict[str, object]:
    snapshot = daemon.snapshot
    view, sensed, message = snapshot.view, snapshot.sensed, snapshot.message
    config, game, board = daemon.config, view.game, view.game.rules.board
    lights = simulator.strip.lights if simulator else daemon.hardware.pixels.lights
    return {
        **game_record(game),
        "turn": game.turn,
        "roll": game.roll,
        "pieces": {side: game.position.steps(side) for side in Side},
        "sensed": [square for square in board.squares if square in sensed],
        "lights": {light: "#" + bytes(colour).hex() for light, colour in lights.items() if light != NOTHING},
        "message": message,
        "phase": view.phase,
        "due": view.due,
        "moves": [move_record(move) for move in game.moves],
        "move": view.move and move_record(view.move),
        "next_dice": {"count": game.dice.count, "none_marked": game.dice.none_marked},
        "owners": dict(view.owners),
        "setup": {
            "board": board.name,
            "squares": board.squares,
            "rosettes": sorted(board.rosettes),
            "home_step": game.rules.route.home,
            "dice": config.play.dice,
            "brightness": config.leds.brightness,
            "gamma": config.leds.gamma,
            "double_press_ms": config.timing.double_press_ms,
        },
        **({"sim": _twin(simulator)} if simulator else {}),
    }


def _twin(simulator: Simulator) -> dict[str, object]:
    layout, circuit = simulator.pieces.layout, simulator.circuit
    return {
        "squares": dict(layout.squares),
        "start": {side: layout.waiting(side) for side in Side},
        "home": dict(layout.home),
        "held": layout.held,
        "coins": [coin in circuit.closed for coin in COINS],
        "buzzing": circuit.buzzing,
        "demo": simulator.demo is not None,
    }
