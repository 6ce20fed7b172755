"""Runs a trace through the daemon's own debouncer and table, on a virtual clock."""

from collections import deque
from dataclasses import dataclass, replace

from ur_pi.archive.trace import Contact, Trace
from ur_pi.game import Game
from ur_pi.table import Panel, Table, TableSettings
from ur_pi.table.effects import Refusal
from ur_pi.table.events import Event, Total


@dataclass(frozen=True)
class Replay:
    game: Game
    refusals: list[tuple[int, str]]
    """When each refused throw was refused, and the sentence that said why."""


def replay(trace: Trace, settings: TableSettings) -> Replay:
    timing = settings.timing
    # A trace's throws are those that reached the game, so none of them is spent on waking the board.
    table = Table(Game(trace.rules), replace(settings, sleep_ms=0))
    panel = Panel(trace.rules.board.squares, timing.debounce_scans)
    entries = deque(trace.entries)
    presses: deque[tuple[int, Event]] = deque()
    closed: frozenset[str] = frozenset()
    refusals = []
    now = 0
    while True:
        while entries and entries[0].at <= now:
            what = entries.popleft().what
            if isinstance(what, Contact):
                closed = closed | {what.square} if what.closed else closed - {what.square}
            else:
                # A real button is debounced like a square, so it cannot overtake a lift made just before it.
                presses.append((now + (timing.debounce_scans - 1) * timing.scan_ms, what))
        events = panel.read(closed)
        while presses and presses[0][0] <= now:
            events.insert(-1, presses.popleft()[1])
        for event in events:
            # A trace is one game, so a throw after the end starts no rematch.
            if not (isinstance(event, Total) and table.game.winner) and Refusal() in table.step(event, now):
                refusals.append((now, table.view.message))
        now += timing.scan_ms
        if not presses and table.idle and panel.settled:
            if not entries:
                return Replay(table.game, refusals)
            now = max(now, entries[0].at + -entries[0].at % timing.scan_ms)
