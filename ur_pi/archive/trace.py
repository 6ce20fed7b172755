"""Reads traces: one game's raw switch events, throws and undos, with their times."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ur_pi.errors import UserError
from ur_pi.game import MOST_DICE, RULE_SETS, Rules, RulesError, rule_set
from ur_pi.table.events import Total, UndoPress
from ur_pi.textfile import read_text

_FORMS = "Write the milliseconds, then `close SQUARE`, `open SQUARE`, `throw N` or `undo`."


class Contact(NamedTuple):
    square: str
    closed: bool


class Entry(NamedTuple):
    at: int
    what: Contact | Total | UndoPress


@dataclass(frozen=True)
class Trace:
    rules: Rules
    entries: tuple[Entry, ...]


def read_trace(path: Path, house_rules: Rules | None = None) -> Trace:
    return parse_trace(read_text(path, "trace"), str(path), house_rules)


def parse_trace(text: str, name: str = "trace", house_rules: Rules | None = None) -> Trace:
    """`house_rules` stand in for the rule set that they started from, if the trace names that one."""
    rules: Rules | None = None
    entries: list[Entry] = []
    for number, line in enumerate(text.splitlines(), 1):
        if not (words := line.partition("#")[0].lower().split()):
            continue
        try:
            if rules is None:
                rules = _rules(words, house_rules)
            else:
                entries.append(_entry(words, rules, entries[-1].at if entries else 0))
        except (RulesError, UserError) as error:
            raise UserError(f"{name}, line {number}: {error}") from None
    if rules is None:
        raise UserError(f"{name}, line 1: The trace is empty. Begin it with a line such as `rules finkel`.")
    return Trace(rules, tuple(entries))


def _rules(words: list[str], house_rules: Rules | None) -> Rules:
    if len(words) != 2 or words[0] != "rules":
        raise UserError(f"A trace begins with `rules NAME`, where NAME is one of: {', '.join(RULE_SETS)}.")
    return house_rules if house_rules and house_rules.name == words[1] else rule_set(words[1])


def _entry(words: list[str], rules: Rules, earliest: int) -> Entry:
    time, *event = words
    if time == "rules":
        raise UserError("A trace is one game, with one `rules` line. Put the next game in a file of its own.")
    if not (time.isascii() and time.isdigit() and len(time) < 16):
        raise UserError(f"{time[:40]!r} is not a time in whole milliseconds. {_FORMS}")
    if (at := int(time)) < earliest:
        raise UserError(f"The time goes back from {earliest} to {at}. Put the events in order.")
    match event:
        case ["close" | "open" as verb, square]:
            board = rules.board
            if square.upper() not in board.squares:
                squares = " ".join(board.squares)
                raise UserError(f"The {board.name} board has no square {square.upper()!r}. Use one of: {squares}.")
            return Entry(at, Contact(square.upper(), closed=verb == "close"))
        case ["throw", roll]:
            if roll not in map(str, range(MOST_DICE + 1)):
                raise UserError(f"{roll!r} is not a total of the dice. Use a number from 0 to {MOST_DICE}.")
            return Entry(at, Total(int(roll)))
        case ["undo"]:
            return Entry(at, UndoPress())
    raise UserError(f"{' '.join(event)[:40]!r} is not an event. {_FORMS}")
