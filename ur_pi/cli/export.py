"""ur-pi export"""

from pathlib import Path
from typing import Literal

import click

from ur_pi.cli.options import data_dir_option
from ur_pi.errors import UserError
from ur_pi.wholefile import write_whole


@click.command()
@click.argument("what", default="last", metavar="[GAME]")
@click.option("--output", "-o", type=click.Path(path_type=Path), metavar="FILE", help="Write here, not to the screen.")
@click.option(
    "--format",
    "notation",
    type=click.Choice(["json", "rgn"], case_sensitive=False),
    help="The notation: json, unless FILE ends in .rgn.",
)
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
@data_dir_option
def export(
    what: str, output: Path | None, notation: Literal["json", "rgn"] | None, force: bool, data_dir: Path
) -> None:
    """Write a game in RoyalUr's JSON or RGN.

    GAME is a number from `ur-pi games`, `last` (the default), or a record file to convert.
    """
    from ur_pi.archive.notations.records import write_record
    from ur_pi.archive.storage.library import load_game

    notation = notation or ("rgn" if output and output.suffix.lower() == ".rgn" else "json")
    data = write_record(load_game(what, data_dir), notation).encode()
    if output is None or str(output) == "-":
        click.echo(data, nl=False)
        return
    try:
        if output.exists() and not force:
            raise UserError(f"{output} exists. Choose another name, or add --force to replace it.")
        write_whole(output, data)
    except OSError as error:
        raise UserError(f"Cannot write {output} ({error.strerror}). Check the path, and that there is room.") from None
    click.echo(f"Wrote {click.format_filename(output)}.")
