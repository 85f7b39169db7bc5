"""Every released format must open, whole, for ever. Add a folder for each; never edit one."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from referee.web.app import create_app
from referee.web.matches import open_match
from tests.files.browsers import api, keys_on, restore, send, states
from tests.support import ROOT, csrf_token
from tests.tour import screens


@pytest.fixture(params=sorted((ROOT / "tests/formats").iterdir()), ids=lambda path: path.name)
def folder(request):
    return request.param


def expected(folder):
    return json.loads((folder / "expected.json").read_text(encoding="utf-8"))


def as_then(state, match):
    """Later releases add fields, and house rules."""
    rules = {name: state["rules"][name] for name in match["rules"]}
    pairs = zip(state["rounds"], match["rounds"], strict=True)
    rounds = [{name: now[name] for name in then} for now, then in pairs]
    return {name: state[name] for name in match} | {"rules": rules, "rounds": rounds}


def test_an_old_database_opens(folder, tmp_path):
    shutil.copy(folder / "referee.db", tmp_path)
    client = create_app(tmp_path).test_client()
    for match in expected(folder).values():
        state = client.get(f"/api/v1/matches/{match['key']}").json
        assert as_then(state, match) == match
    pages = [screen for screen in screens(expected(folder)) if screen.startswith("/m/")]
    assert {client.get(page).status_code for page in pages} == {200}


def test_old_exports_import(folder, client):
    for label, match in expected(folder).items():
        file = (folder / f"{label}.json").read_bytes()
        state = client.post(
            "/api/v1/matches/import", data=file, content_type="application/json"
        ).json
        keys = {name: match[name] for name in match.keys() & {"key", "watch_key", "rematch"}}
        assert as_then(state, match) | keys == match


@pytest.mark.parametrize(("version", "matches"), [(2, 7), (3, 8), (4, 8)])
def test_a_file_of_everything_restores(client, version, matches):
    file = (ROOT / f"tests/formats/{version}/everything.json").open("rb")
    form = {"csrf_token": csrf_token(client, "/import"), "file": file}
    restored = client.post("/import", data=form, follow_redirects=True).text
    assert f"{matches} matches restored" in restored
    assert keys_on(client, "/history/deleted") == []


@pytest.mark.parametrize(("version", "paid"), [(3, [2.5]), (4, [2.5, 5])])
def test_an_evening_comes_back_from_its_database_and_its_file(client, tmp_path, version, paid):
    folder = ROOT / f"tests/formats/{version}"
    evening = json.loads((folder / "evening.json").read_text(encoding="utf-8"))
    shutil.copy(folder / "referee.db", tmp_path)
    stored = api(create_app(tmp_path).test_client(), expected(folder)["family"]["key"], "/evening")
    people = [{name: now[name] for name in evening["people"][0]} for now in stored["people"]]
    assert sorted(people, key=str) == sorted(evening["people"], key=str)
    assert [each["won"] for each in people] == [each["won"] for each in evening["people"]]
    assert all(stored[name] == evening[name] for name in evening.keys() - {"people"})
    assert [each["amount"] for each in stored["paid"]] == paid
    restore(client, (folder / "everything.json").read_bytes())
    assert api(client, states(client)[-1]["key"], "/evening") == stored


def test_an_evenings_own_file_imports(client):
    folder = ROOT / "tests/formats/4"
    evening = json.loads((folder / "evening.json").read_text(encoding="utf-8"))
    key = send(client, (folder / "evening-export.json").read_bytes()).json["key"]
    assert api(client, key, "/evening") == evening


def test_what_old_rounds_kept_still_scores_the_same(folder, tmp_path):
    """A correction starts from these inputs, so their names and spellings must last."""
    shutil.copy(folder / "referee.db", tmp_path)
    with create_app(tmp_path).test_request_context():
        for stored in expected(folder).values():
            match = open_match(stored["key"])
            form, tally = match.view.score, match.tally
            scores = [
                form(form.reopened(each, tally), tally, each).settle() for each in tally.rounds
            ]
            assert scores == [round.score for round in tally.rounds]


def test_a_rematch_of_format_1_is_linked_to_its_match(tmp_path):
    shutil.copy(ROOT / "tests/formats/1/referee.db", tmp_path)
    first, second = (
        expected(ROOT / "tests/formats/1")[label]["key"] for label in ("scopa", "scopa-ways")
    )
    with closing(sqlite3.connect(tmp_path / "referee.db")) as db, db:
        db.execute("UPDATE matches SET token = ? WHERE key = ?", [f"rematch:{first}:1:0", second])
    assert (
        create_app(tmp_path).test_client().get(f"/api/v1/matches/{first}").json["rematch"] == second
    )
