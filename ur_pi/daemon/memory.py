"""The choices that players have made, from one start of the daemon to the next."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import msgspec

from ur_pi.config import Config
from ur_pi.errors import UserError
from ur_pi.game import Side
from ur_pi.settings import table_settings
from ur_pi.table import TableSettings
from ur_pi.table.choices import choices_of, with_choices

KEY = "table"


class _Remembered(msgspec.Struct):
    choices: dict[str, Any] = {}
    ignored: list[str] = []
    next_rules: str | None = None
    next_names: dict[Side, str] = {}
    configured: dict[str, Any] = {}
    """What the config said at the time. A key that has been edited since wins over the choice."""


class Memory:
    def __init__(self, config: Config, remembered: object, flags: frozenset[str]) -> None:
        self._from_config = table_settings(config)
        self._squares = frozenset(config.rules.build().board.squares)
        self._configured = {**choices_of(self._from_config), "rules": msgspec.to_builtins(config.rules)}
        self._flags = flags
        self._before = _Remembered()
        with suppress(msgspec.ValidationError):
            self._before = msgspec.convert(remembered, _Remembered)

    def config_changed(self, name: str) -> bool:
        return self._before.configured.get(name) != self._configured.get(name)

    def settings(self) -> TableSettings:
        settings, before = self._from_config, self._before
        for name, value in before.choices.items():
            if self._stands(name):
                with suppress(UserError):
                    settings = with_choices(settings, {name: value})
        next_rules = before.next_rules if self._stands("rules") else settings.next_rules
        return replace(settings, ignored=self._squares.intersection(before.ignored), next_rules=next_rules)

    def next_names(self) -> dict[Side, str]:
        return dict(self._before.next_names)

    def of(self, settings: TableSettings, next_names: dict[Side, str]) -> object:
        """What to remember, as JSON."""
        ignored = sorted(settings.ignored)
        now = _Remembered(choices_of(settings), ignored, settings.next_rules, next_names, self._configured)
        return msgspec.to_builtins(now)

    def _stands(self, name: str) -> bool:
        return name not in self._flags and not self.config_changed(name)
