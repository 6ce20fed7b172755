"""ur-pi review"""

import os
import sys
from pathlib import Path

import click

from ur_pi.cli.options import data_dir_option


@click.command()
@click.argument("what", default="last", metavar="[GAME]")
@click.option("--json", "as_json", is_flag=True, help="Print the review, with every turn, as one line of JSON.")
@data_dir_option
def review(what: str, as_json: bool, data_dir: Path) -> None:
    """Go over a game: its graph, its costliest moves, and how much of the result was luck.

    GAME is a number from `ur-pi games`, a record file, or `last`, which is the default.
    """
    import msgspec

    from ur_pi.archive.notations.tags import plain_name
    from ur_pi.archive.storage.library import load_game
    from ur_pi.opponent.thinker import ONE_THREAD, Thinker
    from ur_pi.opponent.wording import review_lines

    os.environ.update(ONE_THREAD)
    stored = load_game(what, data_dir)
    result = Thinker(data_dir, inline=True).review(stored.game).result()
    if result.notice:
        click.echo(result.notice, err=True)
    if as_json:
        click.echo(msgspec.json.encode(result.worded()))
        return
    # Redirected output on Windows has a code page that lacks most of the world's letters.
    encoding = sys.stdout.encoding or "utf-8"
    names = {side: plain_name(name) for side, name in stored.players.items()}
    for line in review_lines(stored.game, names, result):
        click.echo(line.encode(encoding, "replace").decode(encoding))
