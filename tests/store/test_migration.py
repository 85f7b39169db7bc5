"""`format3/referee.db` was written by the release that had format 3.

In each of its matches Ann has lost 10 to Bob, or Cy to Dee. `keys.json` names them.
"""

import json
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from referee.web.app import create_app
from tests.files.browsers import api, paid, press
from tests.support import ROOT, refusal

FOLDER = ROOT / "tests/store/format3"
BOTH = json.loads((FOLDER / "keys.json").read_bytes())
KEYS = {label: key for label, (key, _watch_key) in BOTH.items()}
KILLED_AT = """
import os, signal, sqlite3, sys
from referee import cli

def connect(*given, connect=sqlite3.connect, **more):
    connection = connect(*given, **more)
    connection.set_trace_callback(
        lambda sql: sys.argv[2] in sql and os.kill(os.getpid(), signal.SIGKILL)
    )
    return connection

sqlite3.connect = connect
cli.create_app(cli.Path(sys.argv[1]))
"""


@pytest.fixture
def file(tmp_path):
    return shutil.copy(FOLDER / "referee.db", tmp_path)


@pytest.fixture
def client(file, tmp_path):
    return create_app(tmp_path).test_client()


def totals(client, label):
    return [match["totals"] for match in api(client, KEYS[label], "/evening")["matches"]]


def amounts(client, label):
    return [amount for *_people, amount in paid(client, KEYS[label])]


@pytest.mark.parametrize("pair", [("ours", "strangers"), ("earlier", "weeks later")])
def test_strangers_are_parted_and_links_across_evenings_are_cut(client, pair):
    for one, other in (pair, pair[::-1]):
        assert totals(client, one) == [[-10, 10]]
        for key in BOTH[one]:
            assert api(client, key)["rematch"] is None
            assert "rematch" not in api(client, key, "/version")
            for tail in ("", "/tonight", "/settle", "/share"):
                page = client.application.test_client().get(f"/m/{key}{tail}").text
                assert not any(theirs in page for theirs in BOTH[other])


def test_the_payment_in_a_deleted_match_survives(client):
    assert "error" in api(client, KEYS["deleted"])
    assert paid(client, KEYS["kept"]) == [("Ann", "Bob", 10)]
    assert api(client, KEYS["kept"], "/evening")["payments"] == []
    press(client, f"/m/{KEYS['deleted']}/restore")
    assert (len(totals(client, "kept")), amounts(client, "kept")) == (2, [10])


def test_a_copy_that_went_on_replaces_its_original_under_the_keys_of_both(client):
    assert (totals(client, "stale"), amounts(client, "stale")) == ([[-15, 15]], [1, 2])
    for label in ("stale", "longer"):
        entry = {"id": label, "type": "points", "points": [-1, 1]}
        sent = (client.post(f"/api/v1/matches/{key}/entries", json=entry) for key in BOTH[label])
        assert [response.status_code for response in sent] == [201, 403]
        assert "key" not in api(client, BOTH[label][1])
    assert [api(client, key)["totals"] for key in BOTH["stale"] + BOTH["longer"]] == [[-17, 17]] * 4


def test_of_copies_that_differ_one_is_live_and_every_payment_counts_once(client):
    for label in ("original", "differing"):
        assert (totals(client, label), amounts(client, label)) == ([[-11, 11]], [1, 2, 4])
    press(client, f"/m/{KEYS['differing']}/versions")
    for label in ("original", "differing"):
        assert [api(client, key)["totals"] for key in BOTH[label]] == [[-17, 17]] * 2
        assert amounts(client, label) == [1, 2, 4]


def test_another_browsers_copy_gains_no_way_into_the_original(client):
    assert amounts(client, "a guest's copy") == [1]


def test_saves_that_were_waiting_on_a_phone_go_through(client):
    def send(id, **entry):
        path = f"/api/v1/matches/{KEYS['paid']}/entries"
        return client.post(path, json={"id": id, "after": "5", **entry}).status_code

    assert [round["id"] for round in api(client, KEYS["paid"])["rounds"]] == [1, 5]
    (made,) = api(client, KEYS["paid"], "/evening")["paid"]
    payment = {"type": "paid", "payer": "Ann", "payee": "Bob", "amount": "8", "due": "true"}
    assert [send(id, **payment) for id in (made["id"], "new", "new")] == [200, 201, 200]
    assert [send("back", type="remove", round="2") for _twice in range(2)] == [201, 200]
    assert amounts(client, "paid") == [8]


@pytest.mark.parametrize("body", ["{", "[]", '{"type": "paid"}', '{"type": "round"}', None])
def test_a_damaged_match_does_not_stop_the_migration(file, tmp_path, body):
    with closing(sqlite3.connect(file)) as db, db:
        rows = [(1, version, str(version), body or "lost" * 200) for version in range(2, 30)]
        db.executemany("INSERT INTO entries VALUES (?,?,?,?)", rows)
    if not body:
        raw = (tmp_path / "referee.db").read_bytes()
        start = raw.rindex(b"lost") // 4096 * 4096 - 4096
        (tmp_path / "referee.db").write_bytes(raw[:start] + bytes(4096) + raw[start + 4096 :])
    client = create_app(tmp_path).test_client()
    assert refusal(client.get(f"/api/v1/matches/{KEYS['ours']}"))[:2] == (410, "damaged")
    assert (totals(client, "stale"), amounts(client, "stale")) == ([[-15, 15]], [1, 2])


@pytest.mark.parametrize(
    "statement",
    [
        "DROP COLUMN deleted",
        "INSERT INTO forwarded_keys",
        "m004_evenings",
        "SET summary",
        "UPDATE evenings SET day",
    ],
)
def test_a_kill_in_mid_migration_loses_nothing(file, tmp_path, statement):
    def everything(folder):
        client = create_app(folder).test_client()
        listed = client.application.extensions["store"].visits(None).by_day()
        return listed, [
            api(client, key, tail) for key in KEYS.values() for tail in ("", "/evening")
        ]

    (calm := tmp_path / "calm").mkdir()
    shutil.copy(file, calm)
    killed = subprocess.run([sys.executable, "-c", KILLED_AT, tmp_path, statement], cwd=ROOT)
    assert killed.returncode == -signal.SIGKILL
    assert everything(tmp_path) == everything(calm)
