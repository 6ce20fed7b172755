"""Many games as one zip file of records."""

import io
import zipfile
from collections.abc import Iterable
from typing import Literal

from ur_pi.archive.notations.records import write_record
from ur_pi.archive.stored import StoredGame


def write_bundle(games: Iterable[StoredGame], notation: Literal["json", "rgn"]) -> tuple[bytes, int]:
    """The file, and how many games it holds."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as file:
        for stored in games:
            file.writestr(f"ur-game-{stored.number:05}.{notation}", write_record(stored, notation))
    return data.getvalue(), len(file.namelist())
