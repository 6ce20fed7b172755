"""Wires the parts together and carries out the table's effects. `run` and `sim` are this one daemon."""

from ur_pi.daemon.daemon import Daemon, Snapshot
from ur_pi.daemon.loop import SWITCH_INTERVAL, scan_until
from ur_pi.daemon.outputs import FRAME_MS
from ur_pi.daemon.services import Services, open_services

__all__ = ["FRAME_MS", "SWITCH_INTERVAL", "Daemon", "Services", "Snapshot", "open_services", "scan_until"]
