"""The boards and the routes across them, as data."""

from dataclasses import dataclass
from enum import StrEnum

START = "start"
HOME = "home"


class Side(StrEnum):
    LIGHT = "light"
    DARK = "dark"

    @property
    def other(self) -> "Side":
        return DARK if self is LIGHT else LIGHT

    @property
    def label(self) -> str:
        """The side's name in a sentence."""
        return self.value.capitalize()


# Looking a member up on its enum is slow in Python 3.11, and move generation does it all the time.
LIGHT, DARK = Side.LIGHT, Side.DARK


@dataclass(frozen=True)
class Board:
    """A square's name is its lane's letter and its position along the lane, such as B4."""

    name: str
    squares: tuple[str, ...]
    rosettes: frozenset[str]


@dataclass(frozen=True)
class Route:
    """The squares that each side's pieces cross. Step 0 is start, and one past the last square is home."""

    name: str
    board: Board
    light: tuple[str, ...]
    dark: tuple[str, ...]

    @property
    def home(self) -> int:
        return len(self.light) + 1

    def squares(self, side: Side) -> tuple[str, ...]:
        return self.light if side is LIGHT else self.dark

    def place(self, side: Side, step: int) -> str:
        """The square at `step`, or START or HOME."""
        if step == 0:
            return START
        return HOME if step == self.home else self.squares(side)[step - 1]


def _squares(text: str) -> tuple[str, ...]:
    """Spell out runs along a lane, in either direction: "A2-A1 B1" is A2, A1, B1."""
    squares: list[str] = []
    for run in text.split():
        ends = run.split("-")
        first, last = int(ends[0][1:]), int(ends[-1][1:])
        way = 1 if last >= first else -1
        squares += (f"{run[0]}{number}" for number in range(first, last + way, way))
    return tuple(squares)


def _board(name: str, squares: str, rosettes: str) -> Board:
    return Board(name, _squares(squares), frozenset(rosettes.split()))


def _route(name: str, board: str, light: str, dark: str = "") -> Route:
    mirrored = light.translate(str.maketrans("AC", "CA"))
    return Route(name, BOARDS[board], _squares(light), _squares(dark or mirrored))


BOARDS = {
    board.name: board
    for board in (
        _board("ur", "A1-A4 A7-A8 B1-B8 C1-C4 C7-C8", rosettes="A1 C1 B4 A7 C7"),
        _board("twenty-squares", "A1-A4 B1-B12 C1-C4", rosettes="A1 C1 B4 B8 B12"),
        _board("bridge", "A1-A10 B1-B10", rosettes="A4 B4 B6 A10 B10"),
    )
}

ROUTES = {
    route.name: route
    for route in (
        _route("bell", "ur", "A4-A1 B1-B8 A8 A7"),
        _route("masters", "ur", "A4-A1 B1-B7 C7 C8 B8 A8 A7"),
        _route("skiriuk", "ur", "A4-A1 B1-B7 C7 C8 B8 A8 A7 B7-B1"),
        _route("murray", "ur", "A4-A1 B1-B7 C7 C8 B8 A8 A7 B7-B1 C1-C4"),
        _route("aseb", "twenty-squares", "A4-A1 B1-B12"),
        _route("bridge", "bridge", "A1-A4 A5 B5 A6 B6 A7-A10", dark="B1-B4 A5 B5 A6 B6 B7-B10"),
    )
}
