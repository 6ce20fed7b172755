"""The daemon plugged into the twin."""

from ur_pi.simulator.board import TwinBoard
from ur_pi.simulator.simulator import Simulator

__all__ = ["Simulator", "TwinBoard"]
