"""The `ur-pi` command. Each subcommand has a module, which imports the heavy parts only when it runs."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import click

from ur_pi.errors import UserError


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except UserError as error:
            click.echo(f"Error: {error}", err=True)
            context.exit(2)


def _commands() -> list[click.Command]:
    modules = (import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__))
    return [each for module in modules for each in vars(module).values() if isinstance(each, click.Command)]


@click.group(cls=_Commands, commands=_commands())
@click.version_option(package_name="ur-pi")
def main() -> None:
    """Referee and light guide for the Royal Game of Ur. With no board at hand, start with `ur-pi sim`."""
