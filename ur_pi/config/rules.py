"""The config's [rules] section: a rule set's name, a board, and a key for each house rule that the game has."""

from typing import TYPE_CHECKING

from msgspec import Struct, defstruct, structs

from ur_pi.game import Rules, rule_set
from ur_pi.game.codec import HOUSE_RULES


class _NamedRules(Struct, frozen=True):
    name: str
    board: str | None = None

    def build(self) -> Rules:
        return rule_set(**{key: value for key, value in structs.asdict(self).items() if value is not None})


if TYPE_CHECKING:
    RulesSection = _NamedRules
else:
    _KEYS = [(key, kind | None, None) for key, kind in HOUSE_RULES.items()]
    RulesSection = defstruct("RulesSection", _KEYS, bases=(_NamedRules,), module=__name__, frozen=True)
