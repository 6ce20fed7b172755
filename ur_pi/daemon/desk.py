"""The table with what surrounds it. Every event passes through here, to be recorded and to have its effects."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from ur_pi.archive.stored import StoredGame
from ur_pi.archive.traces.recorder import Recorder
from ur_pi.config import Config
from ur_pi.daemon.keeper import Keeper, choices_kept_with, notes_of
from ur_pi.devices.interface import Devices
from ur_pi.errors import UserError
from ur_pi.game import Side
from ur_pi.table import DiceKind, Panel, Phase, Table
from ur_pi.table.choices import with_choices
from ur_pi.table.effects import Effect, Paired, ResumeWanted
from ur_pi.table.events import TICK, Begin, Choose, Complaint, Event, MenuPress, Sleep


class Desk:
    """Belongs to the scan thread."""

    def __init__(
        self, config: Config, hardware: Devices, keeper: Keeper, throw_dice: Callable[[], tuple[bool, ...]]
    ) -> None:
        self.now = 0
        self.effects: list[Effect] = []
        """Those that wait to be revealed."""
        self.paired = False
        self.stirred = True
        """Whether anything may have changed that should be saved."""
        self._hardware, self._keeper, self._throw_dice = hardware, keeper, throw_dice
        stored, settings = keeper.stored, keeper.settings
        self.panel = Panel(stored.game.rules.board.squares, config.timing.debounce_scans)
        self._dice = DiceKind(config.play.dice)
        try:
            self._use_dice(settings.dice)
        except UserError:
            settings = replace(settings, dice=self._dice)
            self._use_dice(self._dice)
        self.table = Table(stored.game, settings, notes=notes_of(stored))
        self.recorder = Recorder(self.table)

    def step(self, event: Event) -> None:
        table, now = self.table, self.now
        game = table.game
        self.recorder.event(event, now)
        if isinstance(event, MenuPress):
            self._keeper.look_for_imports()
        effects = table.step(event, now)
        self.effects += effects
        self.stirred = True
        self.paired |= Paired() in effects
        if table.game is not game:
            self.recorder.game_begun(now)
        try:
            if ResumeWanted() in effects:
                self.resume(None)
            if table.settings.dice is not self._dice:
                self._use_dice(table.settings.dice)
        except UserError as error:
            if table.settings.dice is not self._dice:
                self.step(Choose({"dice": self._dice.value}))
            self.step(Complaint(str(error)))

    def tick(self) -> None:
        table = self.table
        before = table.view
        self.effects += table.step(TICK, self.now)
        if table.view is not before:
            self.stirred = True
            if table.view.phase is Phase.ASLEEP:
                self.recorder.event(Sleep(), self.now)

    def choose(self, changes: Mapping[str, Any]) -> None:
        self._use_dice(with_choices(self.table.settings, changes).dice)
        self.step(Choose(changes))

    def resume(self, stored: StoredGame | None) -> None:
        stored = self._keeper.to_resume(stored)
        self._keeper.save(self.table)
        self._keeper.switch_to(stored)
        self.step(Begin(stored.game, notes_of(stored), choices=choices_kept_with(stored)))

    def rename(self, side: Side, name: str) -> None:
        self._keeper.rename(side, name)
        self.stirred = True

    def _use_dice(self, kind: DiceKind) -> None:
        if kind is not self._dice:
            self._hardware.use_dice([kind.value])
        self._dice = kind
        self.panel.throw_dice = None if kind is DiceKind.COINS else self._throw_dice
