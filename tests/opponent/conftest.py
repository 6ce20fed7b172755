import pytest

from tests.support.solved import solved
from ur_pi.game import rule_set


@pytest.fixture(scope="session")
def three_pieces(tmp_path_factory):
    """The finkel table of the short game."""
    return solved(rule_set(pieces=3), tmp_path_factory.mktemp("solved"))
