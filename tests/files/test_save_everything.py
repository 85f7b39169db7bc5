import json
import re
from io import BytesIO

import pytest

from referee.match import limits
from referee.web.app import create_app
from tests.support import ROOT, Match, csrf_token
from tests.tour import long_match


def restore(client, raw):
    form = {"csrf_token": csrf_token(client, "/import"), "file": (BytesIO(raw), "all.json")}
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
        assert "already here" in restore(browser, file)
        assert saved(browser) == file


def test_a_match_moves_on_and_one_that_went_another_way_is_kept_apart(client, matches, elsewhere):
    first = saved(client)
    restore(elsewhere, first)
    matches[0].add("points", points=[1, 1])
    assert "1 match restored" in restore(elsewhere, saved(client))
    assert "already here" in restore(elsewhere, first)
    assert saved(elsewhere) == saved(client)

    other_way = json.loads(saved(client))
    other_way["matches"][0]["entries"][1]["inputs"]["points"] = "01 1"
    restore(client, json.dumps(other_way).encode())
    assert len(json.loads(saved(client))["matches"]) == 3


def test_a_deleted_match_comes_back(client, matches):
    file = saved(client)
    client.post(f"{matches[0].page}/delete", data={"csrf_token": csrf_token(client, "/import")})
    assert "1 match restored" in restore(client, file)
    assert matches[0].state["totals"] == [3, 1]


def test_a_fault_in_one_match_restores_none(client, matches, elsewhere):
    file = json.loads(saved(client))
    file["matches"][1]["totals"] = [9, 9]
    assert "Match 2 of this file" in restore(elsewhere, json.dumps(file).encode())
    assert json.loads(saved(elsewhere))["matches"] == []


def test_a_match_and_its_longer_copy_come_back_as_the_longer(client, matches, elsewhere):
    copy = client.post(
        "/api/v1/matches/import", json=client.get(f"{matches[0].api}/export").json
    ).json
    client.post(f"/api/v1/matches/{copy['key']}/entries", json={"id": "x", "type": "undo"})
    client.get(copy["url"])
    restore(elsewhere, saved(client))
    assert [match["totals"] for match in states(elsewhere)] == [[0, 0], [3, 1]]
    assert "already here" in restore(elsewhere, saved(client))


def states(client):
    keys = re.findall(r'href="/m/(\w+)"', client.get("/history").text)
    return [client.get(f"/api/v1/matches/{key}").json for key in reversed(keys)]


def add(client, key, *points):
    entry = {"id": str(points), "type": "points", "points": points}
    assert client.post(f"/api/v1/matches/{key}/entries", json=entry).status_code == 201


def series(client, length):
    keys = [Match(client, "scopa").key]
    for number in range(length):
        add(client, keys[-1], 11, number)
        form = {"csrf_token": csrf_token(client, f"/m/{keys[-1]}")}
        keys.append(client.post(f"/m/{keys[-1]}/rematch", data=form).location[3:])
    client.get(f"/m/{keys[-1]}")
    return keys


def test_rematches_stay_linked_even_past_a_deleted_one(client, elsewhere):
    keys = series(client, 3)
    client.post(f"/m/{keys[1]}/delete", data={"csrf_token": csrf_token(client, "/import")})
    restore(elsewhere, saved(client))
    restored = states(elsewhere)
    assert [match["rematch"] for match in restored] == [*(m["key"] for m in restored[1:]), None]
    assert len(restored) == 3


def test_single_files_link_up_in_any_order(client, elsewhere):
    for key in reversed(series(client, 1)):
        restore(elsewhere, client.get(f"/api/v1/matches/{key}/export").data)
    earlier, later = states(elsewhere)
    assert (earlier["rematch"], later["rematch"]) == (later["key"], None)


def test_a_file_never_links_itself_to_a_match_that_is_only_watched(app, client):
    first, second = series(client, 1)
    watcher, state = app.test_client(), client.get(f"/api/v1/matches/{first}").json
    watcher.get(f"/m/{state['watch_key']}")
    restore(watcher, client.get(f"/api/v1/matches/{second}/export").data)
    assert client.get(f"/api/v1/matches/{first}").json["rematch"] == second


@pytest.mark.parametrize("version", ["1", "2"])
def test_one_file_imported_twice_is_one_match(client, version):
    file = (ROOT / "tests/formats" / version / "scopa.json").read_bytes()
    assert "1 match restored" in restore(client, file)
    assert "already here" in restore(client, file)
    assert "already here" in restore(client, saved(client))
    assert len(states(client)) == 1


def test_copies_that_differ_say_so_and_the_finished_one_counts(client, elsewhere):
    match = Match(client, "scopa")
    client.get(match.page)
    restore(elsewhere, saved(client))
    match.add("points", points=[11, 2])
    for points in (1, 2):
        add(elsewhere, states(elsewhere)[0]["key"], 1, points)
    for browser, file in ((client, saved(elsewhere)), (elsewhere, saved(client))):
        page = restore(browser, file)
        assert "1 match differs" in page
        rows = re.findall(r'href="/m/.*?</a>', page, re.S)
        assert {("won by Ada" in row, "the one that counts" in row) for row in rows} == {
            (True, True),
            (False, False),
        }
        assert all(f"Copy {number} of 2" in page for number in (1, 2))
        assert "<b>1</b>/1" in browser.get("/records").text


def test_what_is_too_much_for_one_file_is_saved_in_parts(app, client, elsewhere, monkeypatch):
    for _ in range(7):
        client.get(f"/m/{long_match(app.extensions['store'], 20)}")
    monkeypatch.setattr(limits, "FILE_BYTES", len(saved(client)) // 2)
    monkeypatch.setattr(limits, "ENTRIES", 50)
    page = client.get("/history/export", follow_redirects=True).text
    parts = re.findall(r'href="(/history/export\?part=\d+)"', page)
    assert len(parts) == 4
    for part in reversed(parts):
        assert "restored" in restore(elsewhere, client.get(part).data)
    assert len(states(elsewhere)) == 7


def test_thousands_of_empty_matches_are_not_too_large(client, matches):
    file = json.loads(saved(client))
    file["matches"] = [file["matches"][0] | {"entries": [], "totals": [0, 0]}] * 2500
    assert "already here" in restore(client, json.dumps(file).encode())


def test_matches_that_claim_to_follow_each_other_make_no_circle(client, elsewhere):
    series(client, 1)
    file = json.loads(saved(client))
    file["matches"][0]["match"]["follows"] = file["matches"][1]["match"]["id"]
    restore(elsewhere, json.dumps(file).encode())
    assert [match["rematch"] for match in states(elsewhere)].count(None) == 1
