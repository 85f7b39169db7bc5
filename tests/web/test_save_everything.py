import json
from io import BytesIO

import pytest

from referee.web.app import create_app
from tests.support import Match, csrf_token


def restore(client, raw):
    form = {"csrf_token": csrf_token(client, "/history"), "file": (BytesIO(raw), "all.json")}
    return client.post("/import", data=form, follow_redirects=True).text


def saved(client):
    return client.get("/history/export").data


@pytest.fixture
def matches(client):
    matches = [Match(client, game) for game in ("guardia", "scopa")]
    for match in matches:
        match.add("points", points=[3, 1])
        client.get(match.page)
    Match(client, "briscola")  # another browser's
    return matches


@pytest.fixture
def elsewhere(tmp_path):
    return create_app(tmp_path / "elsewhere").test_client()


def test_one_file_restores_every_match_once(client, matches, elsewhere):
    file = saved(client)
    assert not any(match.key.encode() in file for match in matches)
    assert "2 matches restored" in restore(elsewhere, file)
    for browser in (elsewhere, client):
        assert "here already" in restore(browser, file)
        assert saved(browser) == file


def test_a_match_moves_on_and_one_that_went_another_way_is_kept_apart(client, matches, elsewhere):
    first = saved(client)
    restore(elsewhere, first)
    matches[0].add("points", points=[1, 1])
    assert "1 match restored" in restore(elsewhere, saved(client))
    assert "here already" in restore(elsewhere, first)
    assert saved(elsewhere) == saved(client)

    other_way = json.loads(saved(client))
    other_way["matches"][0]["entries"][1]["inputs"]["points"] = "01 1"
    restore(client, json.dumps(other_way).encode())
    assert len(json.loads(saved(client))["matches"]) == 3


def test_a_deleted_match_comes_back(client, matches):
    file = saved(client)
    client.post(f"{matches[0].page}/delete", data={"csrf_token": csrf_token(client, "/history")})
    assert "1 match restored" in restore(client, file)
    assert matches[0].state["totals"] == [3, 1]


def test_a_fault_in_one_match_restores_none(client, matches, elsewhere):
    file = json.loads(saved(client))
    file["matches"][1]["totals"] = [9, 9]
    assert "Match 2 of this file" in restore(elsewhere, json.dumps(file).encode())
    assert json.loads(saved(elsewhere))["matches"] == []


def test_a_match_and_its_longer_copy_both_come_back(client, matches, elsewhere):
    copy = client.post(
        "/api/v1/matches/import", json=client.get(f"{matches[0].api}/export").json
    ).json
    client.post(f"/api/v1/matches/{copy['key']}/entries", json={"id": "x", "type": "undo"})
    client.get(copy["url"])
    for said in ("3 matches restored", "here already"):
        assert said in restore(elsewhere, saved(client))
        assert saved(elsewhere) == saved(client)
