"""A diode matrix on the Pi's pins.

Each square is lane -> reed -> diode -> position. One lane at a time is driven to the active level, and the positions
are pulled to the other.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from ur_pi.drivers.header import FIXED_PULL_UPS, PinUse, pi_pin
from ur_pi.drivers.values import NOTHING, Grid, Level, Pins, padded
from ur_pi.drivers.wirings.base import Connections, Reader, SharedPart, Wiring
from ur_pi.drivers.wirings.grid import crossing_place, grid_sheet, grid_wires, lane_name
from ur_pi.errors import UserError

if TYPE_CHECKING:
    import gpiozero

_DEFAULTS = """\
[matrix]
# Each switch is wired lane -> switch -> diode -> position.
lanes = [17, 27, 22]
positions = [18, 23, 24, 25, 12, 16, 20, 21]
# What is at each crossing, a row for each lane: a square, a dice key, a button, or "-" for nothing.
grid = [
    ["A1", "A2", "A3", "A4", "key-1", "key-2", "A7", "A8"],
    ["B1", "B2", "B3", "B4", "B5", "B6", "B7", "B8"],
    ["C1", "C2", "C3", "C4", "key-3", "key-4", "C7", "C8"],
]
active = "high"         # high: each diode's stripe is toward the position. low: toward the lane
settle_us = 100         # after switching to a lane, before reading it
"""


class MatrixWiring(Wiring, frozen=True):
    name = "matrix"
    defaults = _DEFAULTS
    twin = "ur_pi.twin.wirings.matrix"
    polarity_hides_switches = True

    lanes: Pins
    positions: Pins
    grid: Grid
    active: Level
    settle_us: Annotated[int, Meta(ge=0, le=2000, description="whole microseconds, from 0 to 2000")]

    @property
    def inputs_key(self) -> str:
        return "matrix.grid"

    def used_pins(self) -> list[PinUse]:
        high = self.active_level
        return [
            *(PinUse(pin, "matrix.lanes", f"Lane {lane_name(self.grid, at)}") for at, pin in enumerate(self.lanes)),
            *(PinUse(pin, "matrix.positions", f"Position {n}", high) for n, pin in enumerate(self.positions, 1)),
        ]

    def check(self) -> None:
        if [len(row) for row in self.grid] != [len(self.positions)] * len(self.lanes):
            raise UserError(
                "matrix.grid does not fit the pins.",
                cure=f"Give it {len(self.lanes)} rows, one for each of matrix.lanes, "
                f"with {len(self.positions)} names in each, one for each of matrix.positions.",
            )

    def patched_up(self) -> Self:
        rows = [*self.grid, *[()] * len(self.lanes)][: len(self.lanes)]
        return replace(self, grid=tuple(padded(row, len(self.positions)) for row in rows))

    def input_place(self, index: int) -> str:
        return crossing_place(self.grid, index)

    def shared_parts(self) -> Iterable[SharedPart]:
        return grid_wires(self.grid, lambda at: pi_pin(self.lanes[at]), lambda at: pi_pin(self.positions[at]))

    def sheet(self) -> Iterable[str]:
        return grid_sheet(self.grid, stripe="position" if self.active_level else "lane")

    def open(self, connections: Connections) -> Reader:
        return _MatrixReader(self, connections)


class _MatrixReader(Reader):
    def __init__(self, matrix: MatrixWiring, connections: Connections) -> None:
        claims, active = connections.claims, matrix.active_level
        self._sleep = connections.sleep
        self._settle = matrix.settle_us / 1e6
        self._active = active
        positions = [claims.input(number, active) for number in matrix.positions]
        self._lanes = [
            (
                claims.output(number, not active),
                [
                    (name, position, connections.closed_level(name))
                    for name, position in zip(row, positions, strict=True)
                    if name != NOTHING
                ],
            )
            for number, row in zip(matrix.lanes, matrix.grid, strict=True)
        ]
        # A fixed pull-up would make an idle lane look active.
        self._may_float = [
            lane
            for number, (lane, _) in zip(matrix.lanes, self._lanes, strict=True)
            if not (active and number in FIXED_PULL_UPS)
        ]
        self._floating: list[gpiozero.Pin] = []
        self._driven: gpiozero.Pin | None = None

    def float_idle_lanes(self) -> None:
        """For an untried board. A missing diode then makes a ghost, where it would have shorted two driven lanes."""
        self._floating, self._driven = self._may_float, None
        for lane, _ in self._lanes:
            self._rest(lane)

    def closed(self) -> list[str]:
        closed: list[str] = []
        for lane, crossings in self._lanes:
            if lane is not self._driven:
                self._drive(lane)
                self._sleep(self._settle)
            closed += [name for name, position, level in crossings if position.state == level]
        # The first lane settles between scans, which saves one waking of the processor in four.
        self._drive(self._lanes[0][0])
        return closed

    def _drive(self, lane: "gpiozero.Pin") -> None:
        if self._driven is not None:
            self._rest(self._driven)
            self._driven = None
        if lane in self._floating:
            lane.function = "output"
        lane.state = self._active
        self._driven = lane

    def _rest(self, lane: "gpiozero.Pin") -> None:
        if lane in self._floating:
            lane.input_with_pull("down" if self._active else "up")
        else:
            lane.state = not self._active
