"""Keeps the table's game and choices in the journal, and finds them there again."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

import msgspec

from ur_pi.archive.stored import StoredGame, new_key
from ur_pi.config import Config
from ur_pi.daemon import memory
from ur_pi.daemon.services import Services
from ur_pi.errors import UserError
from ur_pi.game import Game, Side
from ur_pi.table import Notes, Table, TableSettings
from ur_pi.table.choices import Choice, choices_of, new_rules, with_choices
from ur_pi.table.notes import NO_NOTES

LONGEST_NAME = 40
_OF_THE_GAME = ("computer", "level")
"""The choices that come back with a game that is resumed, as they stood at its last throw or move."""


class Keeper:
    """`game`, if given, is played in place of the saved one."""

    def __init__(self, config: Config, services: Services, game: Game | None) -> None:
        journal = self._journal = services.journal
        self._memory = memory.Memory(config, journal and journal.remembered.get(memory.KEY), services.flags)
        self._left: StoredGame | None = None
        self._saved: tuple[object, ...] = ()
        self._notice = ""
        self.settings = self._memory.settings()
        """As they were at the start."""
        self.stored = StoredGame(new_key(), game) if game else self._restore(config, services.flags)
        self._progress = _progress(self.stored.game)

    @property
    def pending(self) -> bool:
        return self._journal is not None and self._journal.pending

    @property
    def trouble(self) -> str:
        return self._journal.trouble if self._journal else ""

    @property
    def notices(self) -> tuple[str, ...]:
        return (self._notice, self._journal.notice if self._journal else "")

    def save(self, table: Table) -> bool:
        """Say whether there was anything new to save."""
        game, settings = table.game, table.settings
        if game is not self.stored.game:
            self.switch_to(StoredGame(new_key(), game, self.stored.names))
        progress = _progress(game)
        if progress == self._progress and (self.stored, table.notes, settings) == self._saved:
            return False
        # An opponent that is chosen with no throw after it may be meant for the next game.
        choices = self.stored.notes if progress == self._progress else choices_of(settings)
        notes = {**msgspec.to_builtins(table.notes), **_of_the_game(choices)}
        self.stored = replace(self.stored, notes=notes)
        self._progress, self._saved = progress, (self.stored, table.notes, settings)
        if self._journal:
            self._journal.save(self.stored)
            self._journal.remember(memory.KEY, self._memory.of(settings))
        return True

    def switch_to(self, stored: StoredGame) -> None:
        if _in_progress(self.stored):
            self._left = self.stored
        self.stored, self._progress, self._notice = stored, _progress(stored.game), ""

    def rename(self, side: Side, name: str) -> None:
        name = " ".join(name.split())
        if len(name) > LONGEST_NAME or any(ord(letter) < 32 or 127 <= ord(letter) < 160 for letter in name):
            raise UserError(f"That name is too long or not text. Use up to {LONGEST_NAME} letters, on one line.")
        names = {**self.stored.names, side: name}
        self.stored = replace(self.stored, names={side: name for side, name in names.items() if name})

    def look_for_imports(self) -> None:
        if self._journal:
            self._journal.refresh()

    def to_resume(self, stored: StoredGame | None) -> StoredGame:
        """A copy to play on, of this game or else of the one before. UserError if it cannot be played here."""
        previous = self._journal.previous if self._journal else self._left
        # What is in memory is the newer, if the disk is not taking writes.
        stored = previous if stored is None or (previous and previous.key == stored.key) else stored
        if stored is None:
            raise UserError("There is no unfinished game to resume.")
        if stored.key == self.stored.key:
            raise UserError("That game is on the board already.")
        if stored.game.winner:
            raise UserError("That game is over. Choose an unfinished one.")
        if (board := stored.game.rules.board) != self.stored.game.rules.board:
            raise UserError(f"That game needs the {board.name} board. Try it with `ur-pi sim --resume`.")
        return replace(stored, game=stored.game.copy())

    def _restore(self, config: Config, flags: frozenset[str]) -> StoredGame:
        rules = config.rules.build()
        saved = self._journal.current if self._journal else None
        if saved and saved.game.rules.board == rules.board:
            name = saved.game.rules.name
            other_rules = self._memory.config_changed("rules") or ("rules" in flags and name != rules.name)
            if other_rules and _in_progress(saved) and saved.game.rules != rules:
                self._notice = f"The saved {name} game goes on. A new game will follow other rules: {rules.name}."
            if _in_progress(saved) or not other_rules:
                return replace(saved, game=saved.game.copy())
        elif saved and _in_progress(saved):
            self._notice = f"The unfinished game on the {saved.game.rules.board.name} board is kept: see `ur-pi games`."
        return StoredGame(new_key(), Game(new_rules(rules, self.settings)), saved.names if saved else {})


def notes_of(stored: StoredGame) -> Notes:
    with suppress(msgspec.ValidationError):
        return msgspec.convert(stored.notes, Notes)
    return NO_NOTES


def choices_kept_with(stored: StoredGame) -> dict[str, Choice]:
    choices = _of_the_game(stored.notes)
    with suppress(UserError):
        with_choices(TableSettings(), choices)
        return choices
    return {}


def _of_the_game(choices: Mapping[str, Choice]) -> dict[str, Choice]:
    return {name: choices[name] for name in _OF_THE_GAME if name in choices}


def _progress(game: Game) -> tuple[object, ...]:
    return list(game.turns), game.roll, game.roll_off


def _in_progress(stored: StoredGame) -> bool:
    return stored.game.begun and not stored.game.winner
