from contextlib import ExitStack, closing

import pytest

from tests.support.browser import QUICK
from tests.support.rig import Rig


@pytest.fixture
def make_rig(tmp_path):
    """Makes rigs that keep their games in one folder."""
    with ExitStack() as made:
        yield lambda text="", **options: made.enter_context(
            closing(Rig(QUICK + text, data_dir=tmp_path / "board", **options))
        )
