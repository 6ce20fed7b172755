"""The ways of keeping a copy that the manual gives."""

import shutil
import threading
from contextlib import closing

from tests.support.games import stored_game
from ur_pi.archive.storage.database import Database
from ur_pi.archive.storage.journal import Journal
from ur_pi.archive.storage.library import Library
from ur_pi.archive.storage.store import DATABASE


def copied(folder, pattern):
    (copy := folder / f"copy-{len(pattern)}").mkdir()
    for file in folder.glob(pattern):
        shutil.copy(file, copy)
    return [each.key for each in reversed(Library(copy).list(99))]


def test_a_clean_stop_leaves_a_whole_file_though_another_has_it_open(tmp_path):
    with closing(Journal(tmp_path, threaded=False)) as journal, closing(Database.to_read(tmp_path / DATABASE)):
        journal.save(stored := stored_game(steps=9))
        journal.close()
    assert copied(tmp_path, DATABASE) == [stored.key]


def test_a_clean_stop_ends_the_background_check_and_leaves_a_whole_file(tmp_path, monkeypatch):
    checking, rows = threading.Event(), Database.rows
    endless = (
        "WHERE (WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < 1e8) SELECT max(n) FROM c)"
    )

    def slow_rows(file, clause, *values, **options):
        if not clause:
            # The check reads with no clause. An open cursor keeps its view of the file as it was.
            cursor = rows(file, "")
            next(cursor)
            checking.set()
        yield from rows(file, clause or endless, *values, **options)

    old = Library(tmp_path).add_all([stored_game(steps=5) for _ in range(3)])
    monkeypatch.setattr(Database, "rows", slow_rows)
    with closing(Journal(tmp_path, threaded=False)) as journal:
        (checker := threading.Thread(target=journal.check)).start()
        assert checking.wait(30)
        journal.save(new := stored_game(steps=9))
    checker.join()
    assert copied(tmp_path, DATABASE) == [each.key for each in (*old, new)]


def test_after_a_pulled_plug_the_file_has_the_finished_games_and_the_files_together_have_all(tmp_path):
    games = [*(stored_game(seed=seed) for seed in range(3)), stored_game(steps=9)]
    with closing(Journal(tmp_path, threaded=False)) as journal:
        for stored in games:
            journal.save(stored)
        assert copied(tmp_path, DATABASE) == [each.key for each in games[:3]]
        assert copied(tmp_path, "games*.sqlite3*") == [each.key for each in games]
