"""One table's trouble never reaches another, nor does one user of the machine reach the keys."""

import json
import resource
import shutil
import sqlite3
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from http.client import HTTPConnection

import pytest

from referee import cli
from referee.files import checking
from referee.games import RULES
from referee.store.database import Unusable, back_up
from referee.store.store import Store
from referee.web.app import create_app
from referee.web.http.throttle import IMPORTS_IN_LINE
from tests.files.browsers import keys_on, press
from tests.support import ROOT, Match, Server, referee, refusal, session_cookie
from tests.tour import long_match

PAGE = 4096


@pytest.fixture
def damaged(tmp_path):
    """A browser that has opened two matches, and the key of the one that has lost a page."""
    before = create_app(tmp_path / "before").test_client()
    store = before.application.extensions["store"]
    key, sound = long_match(store, 300), Match(before, players=["Cleo", "Dino"])
    sound.add("points", points=[40, 41])
    for page in (f"/m/{key}", sound.page):
        before.get(page)
    lost = store.matches.tally(store.matches.find(key).row).entries[150].id
    store.db.execute("VACUUM INTO ?", [str(file := tmp_path / "referee.db")])
    raw = file.read_bytes()
    start = raw.index(f'"id": "{lost}"'.encode()) // PAGE * PAGE
    file.write_bytes(raw[:start] + bytes(PAGE) + raw[start + PAGE :])
    client = sound.client = create_app(tmp_path).test_client()
    client.set_cookie(session_cookie(before).key, session_cookie(before).value)
    return client, key, sound


def test_a_damaged_match_alone_is_refused(damaged):
    client, key, sound = damaged
    assert "Ada" in client.get("/history").text
    assert "Cleo" in client.get("/history/export").text
    for page in ("/", "/history", "/guardia/new"):
        assert "Cleo" in client.get(page).text
    assert refusal(client.get(f"/api/v1/matches/{key}"))[:2] == (410, "damaged")
    assert "damaged in the database" in client.get(f"/m/{key}").text
    assert sound.add("points", points=[1, 1])["totals"] == [41, 42]


def test_the_commands_get_past_a_damaged_match(damaged, tmp_path):
    listed = referee("matches", "--data", tmp_path).stdout
    assert f"/m/{damaged[1]}" in listed
    assert "Cleo 40, Dino 41" in listed
    assert referee("backup", tmp_path / "copy.db", "--data", tmp_path).returncode == 0


def test_a_damaged_match_can_be_deleted(damaged):
    client, key, sound = damaged
    assert press(client, f"/m/{key}/delete").status_code == 303
    client.get("/")  # which offers to undo that
    assert keys_on(client, "/history") == [sound.key]
    assert keys_on(client, "/history/deleted") == [key]


def test_imports_take_turns_while_other_tables_write(app, monkeypatch):
    file, read = (ROOT / "tests/formats/1/scopa.json").read_bytes(), checking.read
    reading, go_on = [], threading.Event()
    monkeypatch.setattr(
        checking, "read", lambda *f: reading.append(1) or (go_on.wait(60) and read(*f))
    )

    def send(_):
        path = "/api/v1/matches/import"
        return app.test_client().post(path, data=file, content_type="application/json")

    with ThreadPoolExecutor(IMPORTS_IN_LINE + 1) as senders:
        sent = [senders.submit(send, number) for number in range(IMPORTS_IN_LINE + 1)]
        try:
            assert refusal(next(as_completed(sent, 30)).result())[:2] == (429, "importer_busy")
            assert Match(app.test_client()).add("points", points=[1, 1])["version"] == 1
            assert len(reading) <= 1
        finally:
            go_on.set()
    assert sorted(each.result().status_code for each in sent) == [201] * 4 + [429]
    assert cli.THREADS > IMPORTS_IN_LINE


def test_a_junk_object_is_refused_before_it_is_built(client):
    junk = json.dumps(dict.fromkeys(map(str, range(1_000_000)), 0)).encode()
    tracemalloc.start()
    response = client.post("/api/v1/matches/import", data=junk, content_type="application/json")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert refusal(response)[:2] == (413, "too_large")
    assert peak < 5 * len(junk)


@pytest.mark.parametrize("hard", [256, 1024])
def test_a_low_limit_on_open_files_fails_no_connected_phone(tmp_path, hard):
    def limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard))

    with ExitStack() as stack:
        log = stack.enter_context((tmp_path / "log").open("w+"))
        server = stack.enter_context(Server(tmp_path / "data", preexec_fn=limit, stderr=log))
        key = server.match()["key"]
        phones = [HTTPConnection("127.0.0.1", server.port, timeout=30) for _ in range(300)]
        for phone in phones:
            stack.callback(phone.close)
            phone.request("GET", f"/m/{key}")
        served = phones if hard > 300 else phones[:150]
        assert {phone.getresponse().status for phone in served} == {200}
        assert ("lets 192 phones" in server.banner) == (hard == 256)
    assert (tmp_path / "log").read_text() == ""


def test_only_its_owner_can_read_the_database_and_its_backups(tmp_path):
    shutil.copy(ROOT / "tests/formats/1/referee.db", tmp_path)
    (tmp_path / "referee.db").chmod(0o644)
    for folder in (tmp_path, tmp_path / "new"):
        store = Store(folder, RULES)
        back_up(store.path.parent, folder / "referee.copy")
        modes = {file.name: file.stat().st_mode & 0o777 for file in folder.glob("referee.*")}
        assert modes == {f"referee.{end}": 0o600 for end in ("db", "db-wal", "db-shm", "copy")}


def test_an_old_sqlite_is_named_as_the_cause(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 36, 0))
    with pytest.raises(Unusable, match=r"needs SQLite 3\.37"):
        Store(tmp_path, RULES)


def test_the_qr_code_brings_its_own_colours(server):
    rows = [row for row in server.banner.splitlines() if "█" in row]
    assert len(rows) > 10
    assert all(row.startswith("\x1b[97;40m") and row.endswith("\x1b[0m") for row in rows)
