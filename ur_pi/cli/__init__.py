"""The `ur-pi` command. Each subcommand has a module, which imports the heavy parts only when it runs."""

from typing import Any

import click

from ur_pi.cli.config import config
from ur_pi.cli.replay import replay
from ur_pi.cli.run import run
from ur_pi.cli.sim import sim
from ur_pi.errors import UserError


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except UserError as error:
            click.echo(f"Error: {error}", err=True)
            context.exit(2)


@click.group(cls=_Commands, commands=[sim, run, replay, config])
@click.version_option(package_name="ur-pi")
def main() -> None:
    """Referee and light guide for the Royal Game of Ur. With no board at hand, start with `ur-pi sim`."""
