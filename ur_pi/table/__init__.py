"""The table: events and the time go in, effects and a view come out. No I/O."""

from ur_pi.referee import Timing
from ur_pi.table.notes import Notes
from ur_pi.table.panel import Panel
from ur_pi.table.settings import DiceKind, Guidance, TableSettings
from ur_pi.table.table import Table
from ur_pi.table.view import Phase, View

__all__ = ["DiceKind", "Guidance", "Notes", "Panel", "Phase", "Table", "TableSettings", "Timing", "View"]
