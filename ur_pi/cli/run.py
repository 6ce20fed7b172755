"""ur-pi run"""

from pathlib import Path

import click

from ur_pi.cli.options import daemon_options
from ur_pi.config import load_config


@click.command()
@daemon_options
def run(config_path: Path | None, rules: str | None, dice: str | None, port: int | None, data_dir: Path | None) -> None:
    """Run a real board on this Raspberry Pi's pins."""
    from ur_pi.cli.process import keep_scanning, logging_to
    from ur_pi.daemon import Daemon
    from ur_pi.devices.pi import open_pi
    from ur_pi.web import serve

    config = load_config(config_path, rules=rules, dice=dice, port=port)
    with open_pi(config) as hardware, logging_to(data_dir):
        daemon = Daemon(config, hardware)
        with serve(daemon, None, config.web.port) as address:
            keep_scanning(daemon.scan, config, f"The board is running. Watch it at {address}")
