"""ur-pi analyse"""

import json
import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import click
import msgspec

from ur_pi.cli.options import config_option, data_dir_option
from ur_pi.config import load_config
from ur_pi.errors import UserError
from ur_pi.game import RULE_SETS, Game, GameError, Position, Rules, Side
from ur_pi.game.rules import MOST_PIECES
from ur_pi.textfile import decode_lines

EXAMPLE = '{"light": [0,0,0,0,0,3,8], "dark": [0,0,0,0,0,0,6], "turn": "light", "roll": 3}'
_Steps = Annotated[tuple[int, ...], msgspec.Meta(min_length=1, max_length=MOST_PIECES)]


class _Line(msgspec.Struct):
    light: _Steps
    dark: _Steps
    turn: Side
    roll: int


@click.command(epilog=f"\b\nFor example:\n{EXAMPLE}")
@click.option("--rules", "name", type=click.Choice(list(RULE_SETS), case_sensitive=False), help="The rule set.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each position.")
@config_option
@data_dir_option
def analyse(name: str | None, as_json: bool, config_path: Path | None, data_dir: Path) -> None:
    """Rank the moves of positions, read from standard input, one a line.

    A position gives each side's pieces as steps along its route, from 0 for start.
    """
    from ur_pi.opponent.thinker import ONE_THREAD

    os.environ.update(ONE_THREAD)
    from ur_pi.opponent.analyser import Analyser
    from ur_pi.opponent.answers import SOURCES
    from ur_pi.opponent.evaluator import for_side

    rules, analyser = load_config(config_path, rules=name).rules.build(), Analyser(data_dir)
    lines, told = sys.stdin.buffer, set[str]()
    if lines.isatty():
        click.echo(f"Type a position a line, such as {EXAMPLE}", err=True)
    for number, line in enumerate(decode_lines(lines, "Standard input", "list of positions"), 1):
        if not line.strip():
            continue
        try:
            game, roll = _read(line, rules)
        except (msgspec.DecodeError, RecursionError) as error:
            raise UserError(f"Standard input, line {number}: {error}. Write a position like {EXAMPLE}") from None
        except GameError as error:
            raise UserError(f"Standard input, line {number}: {error}") from None
        evaluator, notice = analyser.evaluator(game.rules, game.position)
        if notice and str(notice) not in told:
            told.add(str(notice))
            click.echo(notice, err=True)
        ranking = evaluator.rank(game.position, roll)
        if as_json:
            moves = [{"from": move.source, "to": move.target, "win": round(win, 6)} for move, win in ranking]
            click.echo(json.dumps({"exact": evaluator.source == "table", "source": evaluator.source, "moves": moves}))
            continue
        click.echo(f"{game.turn.label} threw {roll}. The chances are {SOURCES[evaluator.source]}.")
        for place, (move, win) in enumerate(ranking):
            behind = f"{100 * (win - ranking[0][1]):+8.2f}" if place else ""
            click.echo(f"  {move!s:10}{100 * win:6.2f} %{behind}")
        if not ranking:
            click.echo(f"  {'pass':10}{100 * for_side(game.turn, evaluator.light(game.position, roll)):6.2f} %")


def _read(line: str, rules: Rules) -> tuple[Game, int]:
    asked = msgspec.json.decode(line, type=_Line)
    if len(asked.light) == len(asked.dark):
        rules = replace(rules, pieces=len(asked.light))
    game = Game(rules, Position(asked.light, asked.dark, asked.turn))
    # Only to check that this throw can be made here.
    game.copy().throw(asked.roll)
    return game, asked.roll
