"""Bad sectors in both files at once."""

import errno
import io
import shutil
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from tests.support.disk import spoil
from tests.support.games import stored_game, whole
from ur_pi.archive.storage.journal import Journal
from ur_pi.archive.storage.library import Library
from ur_pi.archive.storage.store import BACKUP, DATABASE
from ur_pi.archive.stored import new_key

PAGE = 4096


@pytest.fixture(scope="module")
def games():
    """A thousand, of which every tenth is too long for one page."""
    played = [stored_game(seed=seed, steps=30 * (seed + 1)) for seed in range(9)]
    played.append(replace(played[0], notes={"padding": Random(0).randbytes(5000).hex()}))
    return [replace(played[number % 10], key=new_key()) for number in range(1000)]


@pytest.fixture(scope="module")
def saved(tmp_path_factory, games):
    Library(folder := tmp_path_factory.mktemp("saved")).add_all(games)
    return folder


@pytest.fixture
def folder(tmp_path, saved):
    return shutil.copytree(saved, tmp_path / "games")


def mended(folder):
    """The keys that each file then has."""
    with closing(Journal(folder, threaded=False)) as journal:
        journal.check()
        assert (journal.trouble, "some may be missing" in journal.notice) == ("", True)
    found = []
    for name in (DATABASE, BACKUP):
        (alone := folder / f"only-{name}").mkdir()
        shutil.copy(folder / name, alone / DATABASE)
        found.append([each.key for each in reversed(Library(alone).list(9999))])
    assert found[0] == found[1]
    return found[0]


def page_of(path, stored):
    return path.read_bytes().index(f'{{"key":"{stored.key}"'.encode()) // PAGE * PAGE


def test_the_games_between_two_bad_pages_are_kept(folder, games):
    for name, numbers in ((DATABASE, (200, 790)), (BACKUP, (180, 820))):
        for number in numbers:
            spoil(folder / name, page_of(folder / name, games[number]), PAGE)
    assert mended(folder) == [each.key for each in games]


def test_no_game_depends_on_the_pages_that_lead_to_it(folder, games):
    for name in (DATABASE, BACKUP):
        spoil(folder / name, 0, 2 * PAGE)
    assert mended(folder) == [each.key for each in games]
    assert Library(folder).get(1000).notes == games[-1].notes


def test_a_bad_sector_costs_only_the_games_that_lie_in_it(folder, games):
    (folder / BACKUP).unlink()
    before = (folder / DATABASE).read_bytes()
    for at in range(0, len(before), PAGE):
        # The list of a page's rows, at its start. Pages of type 13 hold rows.
        if before[at] == 13:
            spoil(folder / DATABASE, at, 8)
    assert mended(folder) == [each.key for each in games]


def test_a_sector_that_cannot_be_read_is_passed_over(folder, games, monkeypatch):
    bad = {name: page_of(folder / name, games[number]) for name, number in ((DATABASE, 300), (BACKUP, 600))}
    refused, real_open = set(), Path.open

    class Card(io.FileIO):
        def read(self, size):
            if self.tell() == bad.get(Path(self.name).name):
                refused.add(Path(self.name).name)
                raise OSError(errno.EIO, "Input/output error")
            return super().read(size)

    for name in bad:
        spoil(folder / name, PAGE, PAGE)
    monkeypatch.setattr(
        Path, "open", lambda path, *given, **named: Card(path) if path.name in bad else real_open(path, *given, **named)
    )
    assert (mended(folder), refused) == ([each.key for each in games], set(bad))


def test_the_rows_in_a_log_are_kept_with_those_of_its_file(folder, games, tmp_path):
    with closing(Journal(folder, threaded=False)) as journal:
        journal.save(playing := replace(stored_game(steps=41), notes=games[-1].notes))
        unplugged = shutil.copytree(folder, tmp_path / "unplugged")
    for name in (DATABASE, BACKUP):
        spoil(unplugged / name, 0, 2 * PAGE)
        spoil(unplugged / f"{name}-wal", 0, 32)
    assert mended(unplugged) == [each.key for each in (*games, playing)]
    assert whole(Library(unplugged).get(1001)) == whole(playing)
