from pathlib import Path

from tests.card import card


def test_the_players_card_shows_todays_lights():
    committed = Path(__file__).parents[2] / "docs" / "card.svg"
    same = committed.read_text(encoding="utf-8") == card()
    assert same, "Run `make card`."
