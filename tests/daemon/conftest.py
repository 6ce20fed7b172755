import pytest

from tests.support.rig import Rig


@pytest.fixture
def start(tmp_path):
    """Starts a daemon on one data folder, after stopping the one before."""
    rigs = []

    def start(*arguments, **keywords):
        if rigs:
            rigs.pop().close()
        rigs.append(Rig(*arguments, data_dir=tmp_path / "games", **keywords))
        return rigs[0]

    yield start
    for rig in rigs:
        rig.close()
