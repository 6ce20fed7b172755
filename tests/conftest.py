import os

import pytest

from tests.support.browser import chromium, find_chromium
from tests.support.players import Players
from tests.support.tools import missing

os.environ["BLINKA_OS_AGNOSTIC"] = "1"
# As in the thinking process. With more threads, the small products of a network only cost more.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(autouse=True)
def _no_personal_files(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_config_path", lambda *_, **__: tmp_path / "config")
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data")
    # On an installed Pi, the tests must leave its service alone.
    monkeypatch.setattr("ur_pi.service.pins.RUNTIME_DIRECTORY", tmp_path / "run")
    for name in ("NOTIFY_SOCKET", "JOURNAL_STREAM", "UR_PI_CONFIG", "UR_PI_DATA_DIR"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def table():
    return Players()


@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        missing("Install Chromium, or set CHROMIUM to its path.")
    with chromium() as browser:
        yield browser
