import json
from contextlib import closing

import pytest
from click.testing import CliRunner

from tests.support.games import random_game, stored_game, whole
from ur_pi.archive.storage.journal import Journal
from ur_pi.archive.storage.library import Library
from ur_pi.archive.stored import StoredGame
from ur_pi.cli import main
from ur_pi.game import Side


@pytest.fixture
def library(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("UR_PI_DATA_DIR", raising=False)
    return Library(tmp_path / "data")


def run(*arguments, status=0, **options):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False, **options)
    assert result.exit_code == status, result.output
    return result.output


def test_games_lists_results_and_pages(library):
    assert "no games" in run("games")
    library.add(StoredGame("a", random_game("blitz", steps=2), {Side.LIGHT: "Ann\x1b[2J"}, started=0))
    game = library.add(stored_game()).game
    header, second, first = (line.split() for line in run("games").splitlines())
    assert header == ["Game", "Started", "Rules", "Turns", "Result", "Players"]
    assert first == ["1", "unknown", "blitz", "1", "unfinished", "Ann", "[2J", "against", "Dark"]
    assert second[3:] == ["finkel", str(len(game.turns)), game.winner.label, "won"]
    assert "--before 2" in run("games", "--limit", "1")
    assert json.loads(run("games", "--before", "2", "--json"))["rules"] == "blitz"


def test_games_shows_the_turns_and_the_dice(library):
    run("import", "-", input='[Light "Ann"]\n1. A@A2 / 0 --\n2. A2A1 * 2 --')
    assert run("games", "last").splitlines() == [
        "Game 1: finkel, Ann against Dark",
        "   1. Light threw 3: start to A2",
        "   2. Dark threw 0: pass",
        "   3. Light threw 1: A2 to A1, throws again",
        "Unfinished after 3 turns: Light has thrown 2 and is to move.",
        "",
        "Roll            0      1      2      3      4  Average",
        "Light           0      1      1      1      0  2.00",
        "  fair odds   0.2    0.8    1.1    0.8    0.2  2.00, give or take 0.58",
        "Dark            1      0      0      0      0  0.00",
        "  fair odds   0.1    0.2    0.4    0.2    0.1  2.00, give or take 1.00",
    ]
    shown = json.loads(run("games", "1", "--json"))
    assert (shown["roll"], len(shown["turns"]), shown["dice"]["dark"]["counts"]) == (2, 3, [1, 0, 0, 0, 0])


@pytest.mark.parametrize(("name", "begins"), [("game.json", "{"), ("game.RGN", "[")])
def test_a_game_is_exported_and_imported(library, tmp_path, name, begins):
    stored = library.add(stored_game("stellar"))
    run("export", "-o", name)
    assert (tmp_path / name).read_text().startswith(begins)
    library.delete(library.list(1))
    assert "is game 2 (stellar)" in run("import", name)
    assert whole(library.get(2)) == whole(stored)
    assert run("export", name, "--format", "rgn") == run("export", "2", "--format", "rgn")


def test_export_replaces_a_file_only_when_told_to(library, tmp_path):
    library.add(stored_game())
    (tmp_path / "mine").write_text("precious")
    assert "--force" in run("export", "-o", "mine", status=2)
    assert "no game 7" in run("export", "7", "-o", "mine", "--force", status=2)
    assert (tmp_path / "mine").read_text() == "precious"
    run("export", "-o", "mine", "--force")
    assert (tmp_path / "mine").read_text() == run("export")
    assert "Cannot write" in run("export", "-o", "nowhere/game.json", status=2)


def test_nothing_is_half_imported(library, tmp_path):
    (tmp_path / "good.rgn").write_text("1. A@A2")
    (tmp_path / "bad.rgn").write_text("1. A@A2 / C@C2\n2. A@A2")
    assert "bad.rgn, line 2, move 2 (A@A2): Light's own piece" in run("import", "good.rgn", "bad.rgn", status=2)
    assert "Cannot read" in run("import", "good.rgn", "absent.rgn", status=2)
    assert library.list(9) == []


def test_import_takes_rules_for_a_record_with_none(library):
    assert "(blitz pieces=3)" in run("import", "-", "--rules", "Blitz pieces=3", input="1. A@A2")
    assert "--rules: There is no rule set" in run("import", "-", "--rules", "chess", input="1. A@A2", status=2)


def test_the_commands_work_beside_a_daemon(library, tmp_path):
    with closing(Journal(tmp_path / "data")) as journal:
        journal.save(stored_game(steps=5))
        journal.flush()
        assert "--resume 2" in run("import", "-", input="1. A@A2")
        assert len(run("games", "--json").splitlines()) == 2
        journal.flush()
        assert journal.previous.number == 2


@pytest.mark.parametrize("arguments", [("games",), ("export",), ("import", "-")])
def test_a_data_folder_that_is_a_file_is_named(library, tmp_path, arguments):
    (tmp_path / "data").touch()
    assert str(tmp_path / "data") in run(*arguments, input="1. A@A2", status=2)


def test_a_game_from_an_unset_clock_has_no_date_and_is_still_the_last(library):
    library.add(stored_game())
    library.add(StoredGame("a", random_game("blitz", steps=2), started=40.0))
    assert run("games").splitlines()[1].split()[:2] == ["2", "unknown"]
    assert "(blitz)" in run("import", "-", "--data-dir", "other", input=run("export", "last"))
