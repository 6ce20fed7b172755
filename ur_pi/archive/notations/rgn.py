"""RGN: tags in brackets, then moves such as `1. A@A2 / C3C1 * 0 --`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ur_pi.archive.notations import checking
from ur_pi.archive.notations.tags import begin, read_rules, tagged, whole_number, write_tags
from ur_pi.archive.stored import StoredGame
from ur_pi.errors import UserError
from ur_pi.game import HOME, RULE_SETS, START, Game, GameError, IllegalMoveError, Move, Position, Rules, Side
from ur_pi.game.rules import MOST_PIECES

# Word processors curl quotes and join dashes.
_TAG = re.compile(
    r"""\s*+\[\s*+(?P<key>[a-z][\w.-]*+|"(?:[^"\\]|\\.)*+")\s*+
    (?:"(?P<quoted>(?:[^"\\]|\\.)*+)"\s*+|[\u201c\u201e]?(?P<bare>[^\]"]*?)[\u201d\u201c]?)\]""",
    re.VERBOSE | re.IGNORECASE,
)
_WORD = re.compile(
    r"""\s*+(?:
        (?P<number>[0-9]{1,5})\s*+\.(?P<dots>\s*+(?:\.\.\.?|\u2026))?
      | (?P<dark>/)
      | (?P<end>\#)
      | (?P<passed>[0-9])\s*+[-\u2013\u2014]{1,2}
      | (?:(?P<roll>[0-9])\s++)?
        (?:(?P<lane>[a-z])@|(?P<source>[a-z][0-9]{1,2})(?P<joint>[-x])?)
        (?:[a-z]\+|(?P<target>[a-z][0-9]{1,2}+))(?P<capture>\s*+[x\u00d7])?(?P<rosette>\s*+\*)?
      | (?P<unknown>\S{1,20})
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_ESCAPE = re.compile(r"\\(.)")
_OWN_LANE_ROUTES = {"aseb"}
"""Routes that end in the middle lane, but whose home RoyalUr puts in the side's own."""
_FORMS = "Write moves such as A@A2 (enter), A2B1, A7A+ (home) and 2 -- (no move), or give RoyalUr's JSON."


class _Word(NamedTuple):
    line: int
    parts: re.Match[str]


def write_rgn(stored: StoredGame) -> str:
    game, tags = stored.game, write_tags(stored)
    if start := game.start:
        tags["Position"] = f"{' '.join(map(str, start.light))} / {' '.join(map(str, start.dark))} / {start.turn}"
    escaped = {key: value.replace("\\", "\\\\").replace('"', '\\"') for key, value in tags.items()}
    header = "".join(f'[{key} "{value}"]\n' for key, value in escaped.items())
    throws = [(turn.side, _written(game.rules, turn.roll, turn.move)) for turn in game.turns]
    if game.roll is not None:
        throws.append((game.turn, _written(game.rules, game.roll, None)))
    words, number, last = [], 0, None
    for side, text in throws:
        if side is not last:
            number += side is Side.LIGHT
            words.append(f"\n{number}." if side is Side.LIGHT else " /" if last else "\n/")
        words.append(f" {text}")
        last = side
    return f"{header}{''.join(words)}{'#' if game.winner else ''}\n"


def _written(rules: Rules, roll: int, move: Move | None) -> str:
    if move is None:
        return f"{roll} --"
    squares, source, target = rules.route.squares(move.side), move.source, move.target
    if source == START:
        source = f"{roll} {squares[0][0]}@" if rules.entry == "first" else f"{squares[0][0]}@"
    if target == HOME:
        target = f"{squares[0 if rules.route.name in _OWN_LANE_ROUTES else -1][0]}+"
    return f"{source}{target}{'x' if move.capture else ''}{' *' if move.rosette else ''}"


def read_rgn(text: str, name: str, rules: Rules | None) -> StoredGame:
    tags, words = _split(text, name)
    if not words and "rules" not in tags:
        raise UserError(f"{name}, line 1: There is no game in this file. {_FORMS}")
    try:
        rules = read_rules(tags["rules"]) if "rules" in tags else rules
    except GameError as error:
        raise UserError(f"{name}, tag Rules: {error}") from None
    return tagged(_play(name, rules, tags, words) if rules else _play_unnamed(name, tags, words), tags)


def _split(text: str, name: str) -> tuple[dict[str, str], list[_Word]]:
    tags: dict[str, str] = {}
    words: list[_Word] = []
    throws = 0
    for line, content in enumerate(re.split(r"\r\n?|\n", text), 1):
        at = 0
        while not words and (tag := _TAG.match(content, at)):
            value = tag["bare"].strip() if tag["quoted"] is None else _ESCAPE.sub(_unescaped, tag["quoted"])
            tags[tag["key"].lower()], at = value, tag.end()
        while parts := _WORD.match(content, at):
            if unknown := parts["unknown"]:
                cure = "A file holds one game, with its tags first." if words and unknown[0] == "[" else _FORMS
                raise UserError(f"{name}, line {line}: {unknown!r} is not a move. {cure}")
            throws += _is_throw(parts)
            if throws > checking.MOST_TURNS or len(words) > 3 * checking.MOST_TURNS:
                raise UserError(f"{name}: A record may have {checking.MOST_TURNS:,} turns, and this has more.")
            words.append(_Word(line, parts))
            at = parts.end()
    return tags, words


def _unescaped(escape: re.Match[str]) -> str:
    return " " if escape[1] in "rn" else escape[1]


def _play_unnamed(name: str, tags: dict[str, str], words: list[_Word]) -> Game:
    """It is finkel, unless it is a whole game of other rules. A part of a game fits too many for a guess to be safe."""
    ended = any(word.parts["end"] for word in words)
    game, refusal = None, None
    try:
        game = _play(name, RULE_SETS["finkel"], tags, words)
    except UserError as error:
        refusal = error
    if game and (game.winner or not ended):
        return game
    fits = ""
    for rules in _likely_rules():
        with suppress(UserError):
            other = _play(name, rules, tags, words)
            if other.winner:
                return other
            if not fits and rules in RULE_SETS.values():
                fits = rules.name
    if game:
        return game
    cure = (
        f'It fits {fits}: if that was the game, give --rules {fits} or add the line [Rules "{fits}"].'
        if fits
        else "If it had others, give --rules or add a Rules tag."
    )
    raise UserError(f"{refusal} The record names no rules, so it was read as finkel. {cure}")


def _likely_rules() -> Iterator[Rules]:
    sets = [rules for rules in RULE_SETS.values() if rules.opening == "light"]
    yield from sets
    yield from (replace(rules, pieces=pieces) for rules in sets for pieces in range(1, MOST_PIECES + 1))


def _play(name: str, rules: Rules, tags: dict[str, str], words: list[_Word]) -> Game:
    try:
        game = begin(rules, _start(rules, tags, words), tags)
    except GameError as error:
        raise UserError(f"{name}, tags: {error}") from None
    number, side, ended = 1, None, False
    for index, (line, parts) in enumerate(words):
        try:
            if ended:
                raise GameError("The game has ended with #. Put each game in a file of its own.")
            if parts["number"] or parts["dark"]:
                number, side = int(parts["number"] or number), _marked_side(parts)
            elif parts["end"]:
                ended = True
            elif parts["passed"]:
                checking.throw(game, side or game.turn, int(parts["passed"]))
                # RoyalUr writes an open throw like a pass, so only the last one may have a legal move.
                if any(_is_throw(later.parts) for later in words[index + 1 : index + 4]):
                    checking.check_nothing_open(game)
            else:
                _move(game, side or game.turn, parts)
        except GameError as error:
            raise UserError(f"{name}, line {line}, move {number} ({' '.join(parts[0].split())}): {error}") from None
    return game


def _marked_side(parts: re.Match[str]) -> Side:
    return Side.DARK if parts["dark"] or parts["dots"] else Side.LIGHT


def _is_throw(parts: re.Match[str]) -> bool:
    return bool(parts["passed"] or parts["lane"] or parts["source"])


def _start(rules: Rules, tags: dict[str, str], words: list[_Word]) -> Position:
    if "position" not in tags:
        side = Side.LIGHT
        for _, parts in words:
            if _is_throw(parts):
                break
            side = _marked_side(parts)
        return rules.start()._replace(turn=side)
    match [part.split() for part in tags["position"].lower().replace(",", " ").split("/")]:
        case [light, dark, ["light" | "dark" as turn]]:
            ours, theirs = (tuple(sorted(whole_number(step, "A step") for step in each)) for each in (light, dark))
            return Position(ours, theirs, Side(turn))
    raise GameError("Position needs Light's steps, Dark's steps and the side that is due: \"0 0 3 / 0 5 6 / dark\".")


def _move(game: Game, side: Side, parts: re.Match[str]) -> None:
    checking.check_nothing_open(game)
    checking.check_due(game, side)
    if parts["lane"] and parts["lane"].upper() != (lane := game.rules.route.squares(side)[0][0]):
        raise IllegalMoveError(f"It is {side.label}'s turn, and {side.label} enters with {lane}@.")
    source = parts["source"].upper() if parts["source"] else START
    target = parts["target"].upper() if parts["target"] else HOME
    move = checking.move(game, side, int(parts["roll"]) if parts["roll"] else None, source, target)
    # A mark may be left out, but a wrong one betrays a slip of the pen.
    if (parts["capture"] or parts["joint"] in ("x", "X")) and not move.capture:
        raise IllegalMoveError(f"There is nothing to capture on {target}.")
    if parts["rosette"] and not move.rosette:
        raise IllegalMoveError(f"{target} is not a rosette.")
