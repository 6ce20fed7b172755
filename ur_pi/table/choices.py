"""The settings that players may change, as the plain values that the menu, the page, the journal and traces share."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ur_pi.errors import UserError
from ur_pi.game import RULE_SETS, Board, Rules, Side
from ur_pi.table.settings import DiceKind, Guidance, TableSettings

Choice = str | int | float | bool

NOBODY = "nobody"
SHORT_GAME_PIECES = 3
_COACHED = {NOBODY: frozenset[Side](), **{side.value: frozenset({side}) for side in Side}, "both": frozenset(Side)}
_GUIDANCE = tuple(each.value for each in Guidance)
OPTIONS: dict[str, tuple[Choice, ...]] = {
    "computer": (NOBODY, *(side.value for side in Side)),
    "level": (1, 2, 3, 4, 5),
    "coach": tuple(_COACHED),
    "dice": tuple(kind.value for kind in DiceKind),
    "guidance_light": _GUIDANCE,
    "guidance_dark": _GUIDANCE,
    "careful": (False, True),
    "brightness": (0.1, 0.25, 0.4, 0.6, 0.8, 1.0),
    "sound": (False, True),
}
"""What the menu offers. Brightness may also lie between its steps."""


def choices_of(settings: TableSettings) -> dict[str, Choice]:
    return {
        "computer": settings.computer.value if settings.computer else NOBODY,
        "level": settings.level,
        "coach": next(name for name, sides in _COACHED.items() if sides == settings.coached),
        "dice": settings.dice.value,
        **{f"guidance_{side}": settings.guidance[side].value for side in Side},
        "careful": settings.careful,
        "brightness": settings.brightness,
        "sound": settings.sound,
    }


def with_choices(settings: TableSettings, changes: Mapping[str, Any]) -> TableSettings:
    """The settings after these changes. UserError if any of them is not a choice."""
    for name, value in changes.items():
        _check(name, value, settings)
    chosen: dict[str, Any] = {**choices_of(settings), **changes}
    return replace(
        settings,
        computer=None if chosen["computer"] == NOBODY else Side(chosen["computer"]),
        level=chosen["level"],
        coached=_COACHED[chosen["coach"]],
        dice=DiceKind(chosen["dice"]),
        guidance={side: Guidance(chosen[f"guidance_{side}"]) for side in Side},
        careful=chosen["careful"],
        brightness=float(chosen["brightness"]),
        sound=chosen["sound"],
    )


def options(name: str, settings: TableSettings) -> tuple[Choice, ...]:
    return tuple(kind.value for kind in settings.dice_offered) if name == "dice" else OPTIONS[name]


def rule_sets(board: Board, settings: TableSettings) -> dict[str, Rules]:
    """The rule sets that can be played on this board."""
    house = [settings.house_rules] if settings.house_rules else []
    return {rules.name: rules for rules in (*RULE_SETS.values(), *house) if rules.board == board}


def new_rules(playing: Rules, settings: TableSettings, name: str | None = None, short: bool = False) -> Rules:
    """The rules for a new game. UserError if the set that is named does not fit the board."""
    fitting = rule_sets(playing.board, settings)
    if name is not None and name not in fitting:
        raise UserError(f"This board cannot play {name[:40]!r}. Use one of: {', '.join(fitting)}.")
    rules = fitting.get(name or settings.next_rules or playing.name, playing)
    return replace(rules, pieces=min(rules.pieces, SHORT_GAME_PIECES)) if short else rules


def _check(name: str, value: object, settings: TableSettings) -> None:
    if name not in OPTIONS:
        raise UserError(f"There is no choice called {name[:40]!r}. Use one of: {', '.join(OPTIONS)}.")
    if name == "brightness":
        if isinstance(value, bool) or not isinstance(value, int | float) or not 0.05 <= value <= 1:
            raise UserError(f"brightness cannot be {value!r:.40}. Use a number from 0.05 to 1.")
        return
    offered = options(name, settings)
    # True equals 1, and is no level.
    if value not in offered or isinstance(value, bool | float) != isinstance(offered[0], bool):
        words = ", ".join(str(each).lower() for each in offered)
        raise UserError(f"{name} cannot be {value!r:.40}. Use one of: {words}.")
