"""ur-pi sim"""

import threading
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import click

from ur_pi.cli.options import daemon_options
from ur_pi.config import Config, load_config, parse_config
from ur_pi.errors import UserError
from ur_pi.player_settings import SETTINGS

if TYPE_CHECKING:
    from ur_pi.archive.storage.journal import Journal


def _choice(name: str) -> click.Choice[Any]:
    return click.Choice(SETTINGS[name].values, case_sensitive=False)


@click.command()
@daemon_options
@click.option("--computer", type=_choice("computer"), help="The side that the computer plays.")
@click.option("--level", type=click.IntRange(1, len(SETTINGS["level"].values)), help="The computer's level.")
@click.option("--coach", type=_choice("coach"), help="Who gets hints, and a warning before a blunder.")
@click.option("--resume", metavar="GAME", help="Play on from a game's number in `ur-pi games`, or from a record file.")
@click.option("--demo", is_flag=True, help="Let modelled hands play, and watch. Nothing is saved.")
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
def sim(
    config_path: Path | None,
    rules: str | None,
    dice: str | None,
    port: int | None,
    data_dir: Path,
    resume: str | None,
    demo: bool,
    no_browser: bool,
    **choices: object,
) -> None:
    """Play on a simulated board in the browser. It goes on with the saved game, if there is one."""
    import webbrowser

    from ur_pi.cli.process import keep_scanning, logging_to
    from ur_pi.daemon import open_services
    from ur_pi.daemon.saver import choices_kept_with
    from ur_pi.simulator import Simulator
    from ur_pi.web import phone_addresses, serve

    if resume and demo:
        raise UserError("The demo plays games of its own. Leave out either --demo or --resume.")
    config = load_config(config_path, rules=rules, dice=dice, port=port)
    with (
        logging_to(data_dir),
        open_services(data_dir, config_path, saving=not demo, rules=rules, dice=dice) as services,
    ):
        if journal := services.journal:
            if resume:
                _make_current(journal, resume, data_dir)
            if board_rules := _rules_of_another_board(journal, config, asked=bool(resume), left_open=rules is None):
                with suppress(UserError):
                    config = load_config(config_path, rules=board_rules, dice=dice, port=port)
        with closing(Simulator(config, demo=Random() if demo else None, services=services)) as simulator:
            daemon = simulator.daemon
            kept = choices_kept_with(journal.current) if resume and journal and journal.current else {}
            if chosen := {**kept, **{name: value for name, value in choices.items() if value is not None}}:
                daemon.remote.choose(**chosen)
            with serve(daemon, simulator, config.web.port) as address:
                if not no_browser:
                    # Some browsers do not return until they are closed.
                    threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
                phones = phone_addresses(urlsplit(address).port or 0) if config.web.network else []
                greeting = f"The simulated board is at {' or '.join([address, *phones])}"
                keep_scanning(simulator.scan, config, greeting, daemon)


def _make_current(journal: "Journal", what: str, data_dir: Path) -> None:
    from ur_pi.archive.storage.library import load_game

    stored = load_game(what, data_dir)
    if stored.game.winner:
        raise UserError(f"{what}: That game is over. Choose an unfinished one from `ur-pi games`.")
    journal.save(stored)


def _rules_of_another_board(journal: "Journal", config: Config, asked: bool, left_open: bool) -> str | None:
    """A virtual board can take the shape of the saved game's, unless the user has chosen a shape."""
    from ur_pi.game import RULE_SETS

    game = journal.current.game if journal.current else None
    if game is None or game.winner or game.is_new or game.rules.board == config.rules.build().board:
        return None
    if asked or (left_open and config.rules == parse_config("").rules):
        return next((name for name, rules in RULE_SETS.items() if rules.board == game.rules.board), None)
    return None
