"""`make card`: the player's card, as one A4 page. Each picture is what the real table and painter show."""

import sys
from dataclasses import replace
from html import escape
from pathlib import Path
from textwrap import wrap

from tests.support.players import Players
from ur_pi.game import BOARDS, Game, Side
from ur_pi.lights.palette import mix
from ur_pi.table import TableSettings
from ur_pi.table.events import AdviceGiven, Fault, HintPress, PairRequest
from ur_pi.table.modes.menu_entries import entries

INK, GOLD, UNLIT = "#1c2340", "#9a6a10", (24, 27, 40)
PIECES = {Side.LIGHT: "#f3ead8", Side.DARK: "#232a45"}
TRAYS = {"light-start": "A5", "light-home": "A6", "dark-start": "C5", "dark-home": "C6"}
COLUMNS = (30, 219, 408, 597)
FILM_MS = 3200
NOT_SAVING = "Not saving"

HISTORY = (
    "People in Mesopotamia raced pieces on this board about 4,500 years ago. Leonard Woolley dug up such boards in "
    "the royal cemetery at Ur, in today's Iraq, in the 1920s. Irving Finkel of the British Museum worked out rules "
    "from a Babylonian tablet of 177 BC."
)
RULES = (
    "Race your seven pieces from start to home, along the arrow. Dark's route mirrors Light's.",
    "Throw, then move one piece that many squares, or enter a new one. With a 0 or no move, you pass.",
    "Land on a rosette to throw again. A piece on a rosette is safe.",
    "Land on an opponent in the middle lane to send it back to start.",
    "Going home takes the exact throw. The first side with all its pieces home wins.",
)
BUTTONS = (
    ("Roll", "Throws. It also seals the last move: until then, change your mind as you like."),
    ("Undo", "Takes back a move. The lights show where the pieces go."),
    ("Menu", "Steps through the choices below. Roll picks, and Undo leaves. The pieces stay put."),
)
ENTRIES = {
    "Show the throw again, and a hint if coached": "Last throw, and a hint",
    "Short game, with three pieces": "Three-piece game",
    "New game with other rules": "Other rules",
    "Resume the game before": "Resume last game",
    "The computer plays": "Computer plays",
    "The computer's level": "Its level",
    "The coach helps": "Coach helps",
}


def moments(table):
    """Puts the table into each state in turn, and names the light whose rhythm tells it."""

    def choosing(**settings):
        table.set_up(light="A1 B2 B5", dark="C2 B7", **settings)
        table.throw(2, then=3000)

    choosing()
    yield "Your move", "Breathing pieces can move. Green is a plain move, red a capture, gold a rosette.", "B2"
    table.move("B2", "B4")
    yield "Move shown", "The next side's start light breathes. Their Roll seals the move.", "light-start"
    table.move("B4", "B3")
    table.wait(seconds=1.1)
    yield "Wrong square", "Blinking: take this piece off. Filling up: put a piece here.", "B3"
    table.set_up(light="B2", dark="C2 B7")
    table.throw(0, then=0)
    yield "Pass", "A lane lights up and drains. The other side throws.", "A4"
    choosing(computer=Side.LIGHT)
    table.send(AdviceGiven("B2"))
    yield "The computer's move", "Throw for it, then carry its breathing piece to the lit square.", "B2"
    choosing(coached=frozenset(Side))
    table.send(AdviceGiven("B5", "B5"))
    table.send(HintPress(), then=3000)
    yield "Hint", "With the coach on, Menu then Roll: the best move flashes twice.", "B5"
    choosing()
    table.lift("B2")
    for _ in range(2):
        table.throw(1, then=2600)
    yield "A faulty switch", "Pieces right, but Roll refused? If a square flashes, Menu then Roll skips it.", "B4"
    table.set_up(light="B2", dark="C2 B7")
    table.throw(0, then=9000)
    yield NOT_SAVING, "Rosettes flash now and then. Play on, but leave the power on.", "B4"
    table.send(PairRequest())
    yield "A phone asks to join", "Rings spread out. Menu says yes, and Undo says no.", "B4"
    table.send(Fault("Unplugged."))
    yield "Fault", "A chequerboard: check the cables. The game is kept.", "B4"
    table.start(Game(), sleep_ms=10)
    table.wait(seconds=1)
    yield "Asleep", "Only the rosettes glow. Touch anything to wake the board.", "B4"
    table.win(dark="B2")
    yield "Victory", "The winner's colour runs home. Clear the board and press Roll to play again.", "B4"


def card():
    table = Players()
    parts = [text(30, 50, "The Royal Game of Ur", 28, bold=True), paragraph(30, 69, HISTORY, 150, 10)]
    parts += [heading(30, 116, "Rules"), route(30, 126)]
    y = 132
    for rule in RULES:
        parts.append(paragraph(219, y, rule, 66, 10))
        y += 12 * len(wrap(rule, 66)) + 3
    parts += [text(30, 210, "Light's route. Other rules are in the menu.", 8.5), heading(545, 116, "Buttons")]
    y = 132
    for name, words in BUTTONS:
        parts += [text(545, y, name, 10, bold=True), paragraph(582, y, words, 38, 10)]
        y += 12 * len(wrap(words, 38)) + 4
    parts.append(heading(30, 262, "Lights"))
    parts.append(text(92, 262, "The strip under each board shows one light, the ringed one, over three seconds.", 9))
    for index, (title, words, light) in enumerate(moments(table)):
        x, y = COLUMNS[index % 4], 284 + index // 4 * 150
        parts += [
            text(x, y, title, 11, bold=True),
            moment(table, x, y + 6, light, title == NOT_SAVING),
            paragraph(x, y + 98, words, 36, 9.5),
        ]
    parts += menu(table, 742)
    parts.append(
        text(30, 1098, "The game is saved at every throw. After a power cut, put the pieces where the lights ask.", 10)
    )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="210mm" height="297mm" viewBox="0 0 794 1123" '
        f'font-family="Times New Roman, Liberation Serif, serif" fill="{INK}">\n'
        "<title>Player's card</title>\n"
        '<rect width="794" height="1123" fill="#fffdf8"/>\n' + "\n".join(parts) + "\n</svg>\n"
    )


def menu(table, y):
    table.start()
    table.menu(2)
    parts = [heading(30, y, "Menu"), named(table, 30, y + 12, 1000)]
    words = "Press Menu until the bright square is on your choice (here A2), then Roll."
    parts.append(paragraph(30, y + 92, words, 36, 9.5))
    table.press_roll()
    table.menu()
    parts.append(named(table, 30, y + 140, 400))
    words = "Its options lie along the middle lane, from B1. Menu steps, and Roll picks (here the second, yes)."
    parts.append(paragraph(30, y + 220, words, 36, 9.5))
    parts += [text(x, y + 12, name, 9, bold=True) for x, name in ((219, "Square"), (268, "Choice"), (420, "Options"))]
    for row, (square, entry) in enumerate(zip(BOARDS["ur"].squares, entries(Game(), TableSettings()), strict=False)):
        labels = [str(option.label) for option in entry.options]
        options = "any square, to skip it or believe it again" if len(labels) > 8 else " · ".join(labels)
        top = y + 18 + row * 19
        parts.append(f'<rect x="215" y="{top}" width="549" height="19" fill="{"#f4eddc" if row % 2 else "none"}"/>')
        cells = ((219, square), (268, ENTRIES.get(str(entry.title), str(entry.title))), (420, options))
        parts += [text(x, top + 13.5, words, 10.5, bold=x == 219) for x, words in cells]
    return parts


def named(table, x, y, period):
    """The menu's lights with the cursor at its brightest, and each square's name."""
    colours = frame(table, table.now - table.now % period + period // 2)
    names = (
        f'<text x="{left + 10}" y="{top + 13}" font-size="9" text-anchor="middle" '
        f'fill="{INK if square == table.view.menu.cursor else "#fff"}">{square}</text>'
        for square in BOARDS["ur"].squares
        for left, top in [corner(x, y, square)]
    )
    return board(x, y, colours, {}, rosettes=False) + "".join(names)


def frame(table, now, not_saving=False):
    return table.painter.paint(replace(table.view, not_saving=not_saving), now)


def moment(table, x, y, light, not_saving):
    """The board at the brightest instant of one light, and that light's film."""
    # That pattern is mostly rest, so its film begins with its flashes.
    start = 0 if not_saving else table.now
    film = {now: frame(table, now, not_saving) for now in range(start, start + FILM_MS, 40)}
    brightest = max(film.values(), key=lambda colours: sum(colours[light]))
    strip = "".join(
        f'<rect x="{x + index * 2.1:.1f}" y="{y + 69}" width="2.3" height="8" fill="{lit(colours[light])}"/>'
        for index, colours in enumerate(film.values())
    )
    left, top = corner(x, y, TRAYS.get(light, light))
    ring = f'<rect x="{left}" y="{top}" width="20" height="20" rx="3" fill="none" stroke="#e08a00" stroke-width="2"/>'
    return board(x, y, brightest, table.view.owners) + ring + strip


def board(x, y, colours, owners, rosettes=True):
    shapes = []
    for light, colour in colours.items():
        if light.startswith("die"):
            continue
        left, top = corner(x, y, TRAYS.get(light, light))
        if light in TRAYS:
            shapes.append(f'<circle cx="{left + 10}" cy="{top + 10}" r="5" fill="{lit(colour)}" stroke="{INK}"/>')
            continue
        shapes.append(f'<rect x="{left}" y="{top}" width="20" height="20" rx="2" fill="{lit(colour)}" stroke="{INK}"/>')
        if rosettes and light in BOARDS["ur"].rosettes:
            star = "m0-6 0 12m-6-6 12 0m-10-4 8 8m0-8-8 8"
            shapes.append(f'<path d="M{left + 10} {top + 10}{star}" stroke="#d9b45a" stroke-width="0.9"/>')
        if light in owners:
            fill = PIECES[owners[light]]
            shapes.append(f'<circle cx="{left + 10}" cy="{top + 10}" r="5.5" fill="{fill}" stroke="#8a8a96"/>')
    return "".join(shapes)


def route(x, y):
    squares = ("A5", *Game().rules.route.light, "A6")
    points = " ".join(f"{left + 10},{top + 10}" for left, top in (corner(x, y, square) for square in squares))
    left, top = corner(x, y, "A6")
    return (
        board(x, y, dict.fromkeys(BOARDS["ur"].squares, (40, 60, 120)), {})
        + f'<polyline points="{points}" fill="none" stroke="#f0a020" stroke-width="2.5" stroke-linejoin="round"/>'
        + f'<path d="M{left + 4} {top + 10}l8-5v10z" fill="#f0a020"/>'
    )


def corner(x, y, square):
    """As Light sees the real board, with lane A nearest."""
    return x + (int(square[1:]) - 1) * 21, y + (ord("C") - ord(square[0])) * 21


def lit(colour):
    return "#" + bytes(mix(UNLIT, colour, min(1, max(colour) / 60))).hex()


def heading(x, y, words):
    return text(x, y, words, 15, bold=True).replace("<text", f'<text fill="{GOLD}"')


def text(x, y, words, size, bold=False):
    weight = ' font-weight="bold"' * bold
    return f'<text x="{x}" y="{y}" font-size="{size}"{weight}>{escape(words)}</text>'


def paragraph(x, y, words, width, size):
    return "".join(text(x, y + 12 * row, line, size) for row, line in enumerate(wrap(words, width)))


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(card(), encoding="utf-8")
