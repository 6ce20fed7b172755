"""The Royal Game of Ur: boards, routes, rule sets, positions and moves. No I/O and no randomness."""

from ur_pi.game.boards import BOARDS, HOME, ROUTES, START, Board, Route, Side
from ur_pi.game.dice import MOST_DICE, Dice
from ur_pi.game.errors import (
    GameError,
    IllegalMoveError,
    ImpossibleRollError,
    OutOfTurnError,
    PositionError,
    RulesError,
)
from ur_pi.game.game import Game, Turn
from ur_pi.game.position import Move, Position
from ur_pi.game.rules import RULE_SETS, Rules, rule_set

__all__ = [
    "BOARDS",
    "HOME",
    "MOST_DICE",
    "ROUTES",
    "RULE_SETS",
    "START",
    "Board",
    "Dice",
    "Game",
    "GameError",
    "IllegalMoveError",
    "ImpossibleRollError",
    "Move",
    "OutOfTurnError",
    "Position",
    "PositionError",
    "Route",
    "Rules",
    "RulesError",
    "Side",
    "Turn",
    "rule_set",
]
