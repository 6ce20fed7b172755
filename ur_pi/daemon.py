"""Wires the switches to the table and the table to the lights and the buzzer, one scan at a time."""

import logging
import time
from collections.abc import Callable
from typing import NamedTuple

from ur_pi import settings
from ur_pi.config import Config
from ur_pi.devices import Hardware, throw_dice
from ur_pi.game import Game
from ur_pi.lights import RHYTHMS, Painter
from ur_pi.table import Panel, Phase, Table, View
from ur_pi.table.effects import Cue, Record, Sound
from ur_pi.table.events import Event, Fault, Recovery
from ur_pi.table.sentences import describe_turn

log = logging.getLogger(__name__)

FRAME_MS = 40
"""Between frames of an animation. A change in the view is drawn at once."""
SWITCH_INTERVAL = 0.001
"""For the interpreter. By default a busy web thread would keep it for 5 ms at a time, several times in each scan."""


class Snapshot(NamedTuple):
    """Replaced whole by the scan thread, so that another thread can read it without a lock."""

    view: View
    sensed: frozenset[str]
    message: str


class Daemon:
    def __init__(
        self,
        config: Config,
        hardware: Hardware,
        game: Game | None = None,
        dice: Callable[[], tuple[bool, ...]] = throw_dice,
    ) -> None:
        game = game or Game(config.rules.build())
        self.config = config
        self.hardware = hardware
        self._table = Table(game, settings.table_settings(config))
        self._panel = Panel(
            game.rules.board.squares, config.timing.debounce_scans, None if config.play.dice == "coins" else dice
        )
        self._painter = Painter(config.lights, settings.palette(config))
        self._next_frame = 0
        self._output_faults: dict[str, str] = {}
        self.snapshot = Snapshot(self._table.view, frozenset(), "")

    def scan(self, now: int) -> None:
        """`now` is in milliseconds since the daemon was made."""
        for event in self._read():
            for effect in self._table.step(event, now):
                if isinstance(effect, Sound):
                    self._sound(effect.cue, now)
                elif isinstance(effect, Record):
                    log.info("Sealed: %s", describe_turn(effect.turn))
        view = self._table.view
        if view is not self.snapshot.view or now >= self._next_frame:
            self._next_frame = now + FRAME_MS
            frame = self._painter.paint(view, now)
            self._drive("LEDs", lambda: self.hardware.pixels.show(frame), now)
            self._publish(view)
        if (buzzer := self.hardware.buzzer) and buzzer.playing:
            self._drive("buzzer", lambda: buzzer.tick(now), now)

    def _read(self) -> list[Event]:
        try:
            scan = self.hardware.switches.scan()
        except Exception as error:  # Each pin library has errors of its own, and none may end the game.
            return [Fault(f"The switches cannot be read ({error}). Check that nothing else is using the pins.")]
        events = self._panel.read(scan)
        if self._table.view.phase is Phase.FAULT:
            events.insert(0, Recovery())
        return events

    def _drive(self, device: str, action: Callable[[], None], now: int) -> None:
        try:
            action()
        except Exception as error:  # An SPI time-out is a bare Exception.
            if device not in self._output_faults:
                self._output_faults[device] = f"The {device} cannot be driven ({error}), but the game goes on."
                self._sound(Cue.REFUSAL, now)
        else:
            self._output_faults.pop(device, None)

    def _sound(self, cue: Cue, now: int) -> None:
        if self.hardware.buzzer:
            self.hardware.buzzer.play(RHYTHMS[cue], now)

    def _publish(self, view: View) -> None:
        message = " ".join([*self._output_faults.values(), view.message])
        if message != self.snapshot.message:
            log.info("%s", message)
        self.snapshot = Snapshot(view, self._panel.sensed, message)


def scan_until(
    stopped: Callable[[], bool],
    scan: Callable[[int], None],
    period_ms: int,
    clock: Callable[[], float] = time.monotonic,
    sleep: Callable[[float], None] = time.sleep,
) -> None:
    """Call `scan` at a steady rate with the milliseconds since the start."""
    period = period_ms / 1000
    started = due = clock()
    while not stopped():
        scan(round((clock() - started) * 1000))
        now = clock()
        due += period
        # Catching up after a stall would put two scans inside one bounce, and the debouncer would believe it.
        if due - now < period / 2:
            due = now + period / 2
        sleep(due - now)
