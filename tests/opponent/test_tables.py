import shutil
import threading

import pytest

from tests.support.games import random_game
from tests.support.positions import game_at
from tests.support.solved import flip_a_bit, solved
from ur_pi.game import rule_set
from ur_pi.opponent.analyser import Analyser
from ur_pi.opponent.solver import tablefile
from ur_pi.opponent.solver.solve import solve
from ur_pi.opponent.tables import Tables

TWO = rule_set(pieces=2)


def advice(analyser, rules=TWO):
    return analyser.advise(rules, rules.start(), 2, level=5, seed=0)


@pytest.mark.parametrize(
    ("offset", "reason"),
    [(0, "is not a table"), (12, "has format 0"), (17, "header"), (50, "header"), (4000, "header"), (-1, "checksum")],
)
def test_one_wrong_bit_anywhere_is_refused_and_the_network_plays(offset, reason, tmp_path):
    flip_a_bit(solve(TWO, tmp_path), offset)
    answer = advice(Analyser(tmp_path))
    assert answer.source == "network"
    assert all(words in answer.notice for words in ("finkel-2.table", reason, "ur-pi solve"))


@pytest.mark.parametrize(("size", "reason"), [(0, "is not a table"), (9000, "9,000 bytes"), (40_000, "40,000 bytes")])
def test_a_table_of_the_wrong_length_is_refused(size, reason, tmp_path):
    with solve(TWO, tmp_path).open("r+b") as file:
        file.truncate(size)
    assert reason in advice(Analyser(tmp_path)).notice


@pytest.mark.parametrize("other", [rule_set("blitz", pieces=2), rule_set(pieces=2, entry="first"), rule_set(pieces=1)])
def test_a_table_for_other_rules_is_refused_under_this_name_and_ignored_under_its_own(other, tmp_path):
    path, analyser = solve(other, tmp_path), Analyser(tmp_path)
    assert (advice(analyser).source, advice(analyser).notice) == ("network", "")
    shutil.copy(path, path.with_name("finkel-2.table"))
    assert advice(analyser).source == "network"
    assert "other rules" in advice(analyser).notice


def test_an_unfinished_table_is_refused(tmp_path):
    with pytest.raises(ZeroDivisionError):
        solve(TWO, tmp_path, lambda done, total: 1 / (done < total / 2))
    (tmp_path / "tables/finkel-2.table.part").rename(tmp_path / "tables/finkel-2.table")
    assert "did not finish" in advice(Analyser(tmp_path)).notice


def test_a_table_that_cannot_be_read_is_refused(tmp_path):
    (tmp_path / "tables/finkel-2.table").mkdir(parents=True)
    assert "cannot be read" in advice(Analyser(tmp_path)).notice


def test_a_table_that_comes_or_goes_is_noticed_at_the_next_question(tmp_path):
    analyser = Analyser(tmp_path)
    assert advice(analyser).source == "network"
    path = solve(TWO, tmp_path)
    assert advice(analyser).source == "table"
    flip_a_bit(path, -1)
    assert advice(analyser).source == "network"
    solve(TWO, tmp_path)
    assert (advice(analyser).source, advice(analyser).notice) == ("table", "")
    path.unlink()
    assert (advice(analyser).source, advice(analyser).notice) == ("network", "")


def test_the_network_plays_while_a_slow_card_is_read(tmp_path, monkeypatch):
    solve(TWO, tmp_path)
    card = threading.Event()
    monkeypatch.setattr(tablefile, "check_values", lambda file, header: card.wait())
    analyser, before = Analyser(tmp_path, patient=False), set(threading.enumerate())
    assert advice(analyser).source == "network"
    assert "being checked" in advice(analyser).notice
    (checker,) = set(threading.enumerate()) - before
    card.set()
    checker.join()
    assert advice(analyser).source == "table"


def test_a_copied_table_serves_fewer_pieces_and_another_opening(three_pieces, tmp_path):
    (tmp_path / "tables").mkdir()
    shutil.copy(three_pieces.path, tmp_path / "tables")
    table, _ = Tables(tmp_path).find(rule_set("stellar", pieces=2), 2)
    positions = [turn.before for turn in random_game(TWO).turns]
    assert table.evaluate(positions) == pytest.approx(solved(TWO, tmp_path).evaluate(positions), abs=2e-5)


def test_a_small_table_makes_the_end_of_a_long_game_exact(tmp_path):
    solve(TWO, tmp_path)
    for dark, source in ("home " * 5, "table"), ("home " * 4, "network"):
        game = game_at(light="home " * 6, dark=dark)
        assert Analyser(tmp_path).chance(game.rules, game.position, None, None).source == source
