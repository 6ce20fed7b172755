import os

import pytest

from tests.support.browser import chromium, find_chromium
from tests.support.players import Players
from tests.support.tools import missing

os.environ["BLINKA_OS_AGNOSTIC"] = "1"


@pytest.fixture(autouse=True)
def _no_personal_files(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_config_path", lambda *_, **__: tmp_path / "config")
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data")


@pytest.fixture
def table():
    return Players()


@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        missing("Install Chromium, or set CHROMIUM to its path.")
    with chromium() as browser:
        yield browser
