"""ur-pi sim"""

import threading
from contextlib import closing
from pathlib import Path
from random import Random

import click

from ur_pi.cli.options import daemon_options
from ur_pi.config import load_config


@click.command()
@daemon_options
@click.option("--demo", is_flag=True, help="Let modelled hands play, and watch.")
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
def sim(
    config_path: Path | None,
    rules: str | None,
    dice: str | None,
    port: int | None,
    data_dir: Path | None,
    demo: bool,
    no_browser: bool,
) -> None:
    """Play on a simulated board in the browser."""
    import webbrowser

    from ur_pi.cli.process import keep_scanning, logging_to
    from ur_pi.simulator import Simulator
    from ur_pi.web import serve

    config = load_config(config_path, rules=rules, dice=dice, port=port)
    with (
        logging_to(data_dir),
        closing(Simulator(config, demo=Random() if demo else None)) as simulator,
        serve(simulator.daemon, simulator, config.web.port) as address,
    ):
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        keep_scanning(simulator.scan, config, f"The simulated board is at {address}")
