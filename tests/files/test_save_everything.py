import json
import re
from html import unescape

import pytest

from referee.match import limits
from referee.web.app import create_app
from tests.files.browsers import add, api, keys_on, press, restore, saved, states
from tests.support import ROOT, Match, csrf_token
from tests.tour import long_match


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


def test_a_deleted_match_comes_back_from_its_own_file_only(client, matches):
    everything, own = saved(client), client.get(f"{matches[0].api}/export").data
    press(client, f"{matches[0].page}/delete")
    assert "History can restore it" in restore(client, everything)
    assert client.get(matches[0].api).status_code == 404
    assert "1 match restored" in restore(client, own)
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


def test_a_matchs_file_names_the_match_before_it(client):
    files = [client.get(f"/api/v1/matches/{key}/export").json for key in series(client, 2)]
    ids = [file["match"]["id"] for file in files]
    assert [file["match"].get("follows") for file in files] == [None, *ids[:2]]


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


@pytest.mark.parametrize(("choice", "totals"), [(0, [11, 2]), (1, [2, 3])])
def test_where_both_have_scored_ours_is_live_until_they_choose(client, elsewhere, choice, totals):
    match = Match(client, "scopa")
    client.get(match.page)
    restore(elsewhere, saved(client))
    match.add("points", points=[11, 2])
    for points in (1, 2):
        add(elsewhere, states(elsewhere)[0]["key"], 1, points)
    for _twice in range(2):
        page = restore(client, saved(elsewhere))
        assert "Two phones have scored" in page
        assert [m["totals"] for m in api(client, match.key, "/evening")["matches"]] == [[11, 2]]
    press(client, re.findall(r'action="(/m/\w+/versions)"', page)[choice])
    assert match.state["totals"] == api(client, match.watch_key)["totals"] == totals
    assert "Two phones have scored" not in restore(client, saved(elsewhere))
    assert [each["totals"] for each in states(client)] == [totals]
    assert len(keys_on(client, "/history/deleted")) == 1


@pytest.mark.parametrize("between", [(), ("delete",), ("delete", "erase")])
def test_too_much_for_one_file_is_saved_in_parts(app, client, elsewhere, monkeypatch, between):
    keys = [long_match(app.extensions["store"], 20) for _ in range(7)]
    for key in keys:
        client.get(f"/m/{key}")
    monkeypatch.setattr(limits, "FILE_BYTES", len(saved(client)) // 2)
    monkeypatch.setattr(limits, "ENTRIES", 50)
    page = client.get("/history/export", follow_redirects=True).text
    parts = re.findall(r'href="(/history/export\?part=[^"]+)"', unescape(page))
    assert len(parts) == 4
    files = [client.get(parts[0]).data]
    for step in between:
        press(client, f"/m/{keys[0]}/{step}")
    files += [client.get(part).data for part in parts[1:]]
    for file in reversed(files):
        assert "restored" in restore(elsewhere, file)
    assert len(states(elsewhere)) == 7


def test_payments_count_towards_the_size_of_a_part(client, matches, monkeypatch):
    monkeypatch.setattr(limits, "ENTRIES", 13)
    for status in (200, 302):
        matches[0].add("paid", payer="Ada", payee="Bea", amount=1)
        assert client.get("/history/export").status_code == status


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
