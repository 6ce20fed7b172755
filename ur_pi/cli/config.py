"""ur-pi config"""

import click

from ur_pi.config import default_path, default_text


@click.command()
@click.option("--path", "show_path", is_flag=True, help="Print where the commands look for your config instead.")
def config(show_path: bool) -> None:
    """Print the default settings as a commented TOML file."""
    click.echo(default_path() if show_path else default_text().rstrip())
