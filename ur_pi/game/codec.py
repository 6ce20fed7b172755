"""Rules as plain data, for every format that holds them. It finds the house rules in the fields of `Rules`.

| Form | Holds | Used by |
|---|---|---|
| `HOUSE_RULES` | Each key, with the type of its value | The config |
| `to_words` | A rule set's name, and what differs from that set | Record tags, the head of a trace |
| `to_data` | Everything, with the board and route spelt out | The journal |
| `to_identity` | All that the chance of a position depends on | Solved tables and networks |

The last two leave out a house rule that is newer than their formats while it has its default. So adding one changes
no stored game and no table's name.
"""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

from ur_pi.game.boards import ROUTES, Board, Route
from ur_pi.game.errors import RulesError
from ur_pi.game.rules import RULE_SETS, SETS_UP, Rules, rule_set

Value = bool | int | str

_FIELDS = {field.name: field for field in fields(Rules) if field.name not in ("name", "route")}
HOUSE_RULES: dict[str, type] = {"route": str} | {key: type(field.default) for key, field in _FIELDS.items()}

_ALWAYS_WRITTEN = frozenset(
    {"pieces", "dice", "none_marked", "safe_rosettes", "again_on_rosette", "again_on_capture", "opening", "entry"}
)
"""The keys of journal schema 1 and table format 1. Never add to them."""
_LAYOUT = ("name", "board", "squares", "rosettes", "route", "light", "dark")


def values(rules: Rules) -> dict[str, Value]:
    """For each of `HOUSE_RULES`."""
    return {"route": rules.route.name} | {key: getattr(rules, key) for key in _FIELDS}


def differences(rules: Rules, usual: Rules) -> dict[str, Value]:
    others = values(usual)
    return {key: value for key, value in values(rules).items() if value != others[key]}


def to_words(rules: Rules) -> tuple[str, dict[str, str]]:
    """Rules named after a set that this release lacks are written as changes to the default set."""
    usual = RULE_SETS.get(rules.name) or rule_set()
    return usual.name, {key: str(value).lower() for key, value in differences(rules, usual).items()}


def with_words(rules: Rules, words: Mapping[str, str]) -> Rules:
    """`rules`, with the house rules that `to_words` wrote or someone typed."""
    changes: dict[str, Any] = {key: _read_value(key, word) for key, word in words.items()}
    if "route" in changes:
        changes["route"] = rule_set(route=changes["route"]).route
    return replace(rules, **changes) if changes else rules


def to_data(rules: Rules) -> dict[str, Any]:
    """For JSON. A game stored like this opens whole even if a later release changes or drops its rule set."""
    board, route = rules.board, rules.route
    return {
        "name": rules.name,
        "board": board.name,
        "squares": list(board.squares),
        "rosettes": sorted(board.rosettes),
        "route": route.name,
        "light": list(route.light),
        "dark": list(route.dark),
        **{
            key: getattr(rules, key)
            for key, field in _FIELDS.items()
            if key in _ALWAYS_WRITTEN or getattr(rules, key) != field.default
        },
    }


def from_data(data: Mapping[str, Any]) -> Rules:
    """Refuses a house rule that this release lacks, since the game would go on under other rules without it."""
    changes = {key: value for key, value in data.items() if key not in _LAYOUT}
    for key, value in changes.items():
        if type(value) is not HOUSE_RULES.get(key):
            raise RulesError(f"There is no house rule {key} = {value!r}")
    board = Board(data["board"], tuple(data["squares"]), frozenset(data["rosettes"]))
    route = Route(data["route"], board, tuple(data["light"]), tuple(data["dark"]))
    rules = Rules(data["name"], ROUTES[route.name] if route == ROUTES.get(route.name) else route, **changes)
    # A named set has its table of moves worked out already.
    return rules if rules.is_house else RULE_SETS[rules.name]


def to_identity(rules: Rules) -> dict[str, Any]:
    """Equal for rules under which every position has the same chance. A house rule counts unless it is `SETS_UP`."""
    data = to_data(rules)
    in_play = [key for key, field in _FIELDS.items() if key in data and field.metadata != SETS_UP]
    return {key: data[key] for key in ("light", "dark", "rosettes", *in_play)}


def _read_value(key: str, word: str) -> Value:
    kind = HOUSE_RULES.get(key)
    if kind is None:
        raise RulesError(f"There is no house rule called {key[:40]!r}. Use one of: {', '.join(HOUSE_RULES)}.")
    if kind is bool:
        if word not in ("true", "false"):
            raise RulesError(f"{key} cannot be {word[:40]!r}. Use true or false.")
        return word == "true"
    if kind is int:
        if not (word.isascii() and word.isdigit() and len(word) < 4):
            usual = _FIELDS[key].default
            raise RulesError(f"{key} cannot be {word[:40]!r}. Use a small whole number, such as {usual}.")
        return int(word)
    return word[:40]
