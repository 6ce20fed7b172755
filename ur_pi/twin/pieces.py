"""Where the virtual pieces are. A piece on a square closes that square's reed."""

from collections.abc import Mapping
from typing import NamedTuple

from ur_pi.game import Position, Rules, Side
from ur_pi.twin.circuit import Circuit

TRAYS = tuple(f"{side}-{end}" for side in Side for end in ("start", "home"))


class HandError(Exception):
    """Something that no hand could do, such as lifting a piece that is not there."""


class Layout(NamedTuple):
    """Never changed in place, so any thread may read it. A piece that is nowhere else waits in its start tray."""

    pieces: int
    squares: Mapping[str, Side]
    home: Mapping[Side, int]
    held: Side | None = None

    @classmethod
    def of(cls, rules: Rules, position: Position) -> "Layout":
        home = {side: position.steps(side).count(rules.route.home) for side in Side}
        return cls(rules.pieces, rules.owners(position), home)

    def waiting(self, side: Side) -> int:
        out = list(self.squares.values()).count(side) + self.home[side] + (self.held is side)
        return max(0, self.pieces - out)


class Pieces:
    """A place is a square or one of TRAYS."""

    def __init__(self, circuit: Circuit, layout: Layout) -> None:
        self._circuit = circuit
        self.layout = layout._replace(squares={})
        self.lay(layout)

    def lay(self, layout: Layout) -> None:
        for square in self.layout.squares.keys() ^ layout.squares.keys():
            self._circuit.set(square, square in layout.squares)
        self.layout = layout

    def lift(self, place: str) -> None:
        layout = self.layout
        if layout.held:
            raise HandError("The hand already holds a piece. Put that one down first.")
        side = layout.squares.get(place) if place not in TRAYS else Side(place.partition("-")[0])
        if side is None or (place in TRAYS and not (layout.home[side] if _is_home(place) else layout.waiting(side))):
            raise HandError(f"There is no piece on {place}. Lift one from somewhere else.")
        home = {**layout.home, side: layout.home[side] - _is_home(place)}
        self.lay(Layout(layout.pieces, _without(layout.squares, place), home, held=side))

    def put(self, place: str) -> None:
        """A piece dropped in the other side's tray rolls into its own."""
        layout = self.layout
        if (side := layout.held) is None:
            raise HandError("The hand is empty. Lift a piece first.")
        if place in layout.squares:
            raise HandError(f"There is a piece on {place} already. Put this one somewhere else.")
        squares = layout.squares if place in TRAYS else {**layout.squares, place: side}
        self.lay(Layout(layout.pieces, squares, {**layout.home, side: layout.home[side] + _is_home(place)}))

    def set_square(self, square: str, side: Side | None) -> None:
        """Move a piece straight from its start tray to a square, or with None, back again."""
        squares = {**self.layout.squares, square: side} if side else _without(self.layout.squares, square)
        self.lay(self.layout._replace(squares=squares))


def _is_home(place: str) -> bool:
    return place.endswith("-home")


def _without(squares: Mapping[str, Side], square: str) -> dict[str, Side]:
    return {other: side for other, side in squares.items() if other != square}
