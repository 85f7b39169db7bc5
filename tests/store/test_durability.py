import hashlib
import shutil
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException
from itertools import count

import pytest

from referee.games import RULES
from referee.store.store import Store
from tests.support import ROOT, Match, Server, csrf_token, referee, refusal


def add_a_point(server, key, id, **more):
    entry = {"id": str(id), "type": "points", "points": [1, 0], **more}
    return server.api(f"/matches/{key}/entries", entry)[0]


def test_whatever_was_acknowledged_survives_a_kill(server):
    key, acknowledged, enough = server.match(target=100_000)["key"], [], threading.Event()

    def write():
        with suppress(OSError, HTTPException, ValueError):
            for id in count():
                acknowledged.append(add_a_point(server, key, id))
                if id == 30:
                    enough.set()

    writer = threading.Thread(target=write)
    writer.start()
    assert enough.wait(60)
    server.kill()
    writer.join()
    server.start()
    assert set(acknowledged) == {201}
    assert {add_a_point(server, key, id) for id in range(len(acknowledged))} == {200}


def test_eight_writers_on_two_servers_lose_and_double_nothing(server):
    key = server.match(target=100_000)["key"]
    with Server(server.data) as other, ThreadPoolExecutor(8) as writers:
        sent = [(to, id) for id in range(100) for to in (server, other)]
        statuses = list(writers.map(lambda each: add_a_point(each[0], key, each[1]), sent))
        racing = writers.map(lambda id: add_a_point(other, key, -id, version=100), range(1, 9))
        assert sorted(racing) == [201] + [409] * 7
    assert sorted(statuses) == [200] * 100 + [201] * 100
    assert server.api(f"/matches/{key}")[1]["totals"] == [101, 0]


def test_simultaneous_first_starts_agree(tmp_path):
    with ThreadPoolExecutor(8) as starts:
        assert len(set(starts.map(lambda _: Store(tmp_path, RULES).cookie_secret, range(8)))) == 1


@pytest.mark.parametrize(
    ("harm", "mend", "expected"),
    [
        ("max_page_count = 1", "max_page_count = 100000", (507, "disk_full")),
        ("query_only = ON", "query_only = OFF", (503, "cannot_store")),
    ],
)
def test_a_database_that_cannot_be_written_harms_nothing(app, client, harm, mend, expected):
    match, db = Match(client, target=100_000), app.extensions["store"].db
    db.execute(f"PRAGMA {harm}")
    saved = 0
    while (response := match.send("points", points=[1, 0])).status_code == 201:
        saved += 1
    assert refusal(response)[:2] == expected
    form = {"id": "x" * 150, "type": "score", "way": "cards", "pile": "7d Ac"}
    form["csrf_token"] = csrf_token(client, match.page)
    page = client.post(f"{match.page}/score", data=form)
    assert (page.status_code, "Not saved" in page.text) == (expected[0], True)
    assert 'value="7d Ac"' in page.text
    db.execute(f"PRAGMA {mend}")
    assert match.add("points", points=[1, 0])["totals"] == [saved + 1, 0]


def test_a_database_from_a_newer_release_is_refused_untouched(tmp_path):
    shutil.copy(ROOT / "tests/formats/1/referee.db", tmp_path)
    with closing(sqlite3.connect(tmp_path / "referee.db")) as db, db:
        db.execute(
            "INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('referee', 'm999')"
        )
    before = hashlib.sha256((tmp_path / "referee.db").read_bytes()).digest()
    refused = referee("serve", "--host", "127.0.0.1", "--port", "0", "--data", tmp_path)
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert "newer release" in refused.stderr
    assert hashlib.sha256((tmp_path / "referee.db").read_bytes()).digest() == before


def test_a_backup_of_a_running_server_restores_and_lists_its_links(server, tmp_path):
    match = server.match()
    add_a_point(server, match["key"], 1)
    (tmp_path / "restored").mkdir()
    copy = tmp_path / "restored/referee.db"
    assert referee("backup", copy, "--data", server.data).returncode == 0
    assert "already exists" in referee("backup", copy, "--data", server.data).stderr
    assert "no database" in referee("backup", tmp_path / "x", "--data", tmp_path / "typo").stderr
    listed = referee("matches", "--data", copy.parent).stdout
    assert "Ada 1, Bea 0" in listed
    assert f"/m/{match['key']}" in listed
    with Server(copy.parent) as restored:
        assert restored.api(f"/matches/{match['key']}")[1]["totals"] == [1, 0]
