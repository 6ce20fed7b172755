"""The modes of the board, a file each. To add one, write its file and list it here."""

from ur_pi.table.modes.asleep import Asleep
from ur_pi.table.modes.fault import Faulted
from ur_pi.table.modes.goodbye import Goodbye
from ur_pi.table.modes.lamps import Lamps
from ur_pi.table.modes.menu import Menu
from ur_pi.table.modes.mode import Overlay
from ur_pi.table.modes.offer import Offer
from ur_pi.table.modes.pairing import Pairing

OVERLAYS: tuple[type[Overlay], ...] = (Goodbye, Faulted, Asleep, Pairing, Lamps, Menu, Offer)
"""Each is asked in turn whether an event opens it."""
