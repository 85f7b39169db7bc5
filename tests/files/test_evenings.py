"""A link opens one evening, a file merges into it, and a match has one live version."""

import json
import time

import pytest

from referee.web.app import create_app
from tests.files.browsers import add, api, keys_on, paid, press, restore, saved, send, states
from tests.support import Match, refusal

DAY = 86_400


def played(client, players=("Ann", "Bob"), **more):
    match = Match(client, "other", players, zero_sum=True, **more)
    match.add("points", points=[-10, 10])
    client.get(match.page)
    return match


def enter(client, key, type, **fields):
    entry = {"id": json.dumps([type, fields]), "type": type, **fields}
    assert client.post(f"/api/v1/matches/{key}/entries", json=entry).status_code == 201


def pay(client, key, amount, payer="Ann"):
    enter(client, key, "paid", payer=payer, payee="Bob", amount=amount)


def jump(monkeypatch, seconds):
    monkeypatch.setattr(time, "time", lambda now=time.time: now() + seconds)


@pytest.fixture
def match(client):
    return played(client)


@pytest.fixture
def elsewhere(tmp_path):
    return create_app(tmp_path / "elsewhere").test_client()


def test_a_link_opens_nothing_of_a_later_evening(app, client, match, monkeypatch):
    jump(monkeypatch, 14 * DAY)
    later = played(client, ("Ann", "Zed"), after=match.key)
    for key in (match.key, match.watch_key):
        guest = app.test_client()
        pages = [f"/m/{key}{tail}" for tail in ("", "/tonight", "/settle", "/share")]
        routes = [f"/api/v1/matches/{key}{tail}" for tail in ("", "/evening", "/evening/export")]
        for route in (*pages, *routes, "/", "/history", "/history/export", "/records"):
            text = guest.get(route, follow_redirects=True).text
            assert not any(secret in text for secret in (later.key, later.watch_key, "Zed"))


def test_people_and_payments_merge_by_id_in_any_order_and_twice(client, match, elsewhere):
    pay(client, match.key, 1)
    restore(elsewhere, first := saved(client))
    theirs = states(elsewhere)[0]["key"]
    enter(client, match.key, "settings", players=["Anna", "Bob"])
    pay(client, match.key, 2, "Anna")
    pay(elsewhere, theirs, 4)
    enter(elsewhere, theirs, "unpaid", payment=api(client, match.key, "/evening")["paid"][0]["id"])
    files = [saved(client), saved(elsewhere), first]
    for browser, key, order in ((client, match.key, 1), (elsewhere, theirs, -1)):
        for file in files[::order] * 2:
            restore(browser, file)
        assert paid(browser, key) == [("Anna", "Bob", 2), ("Anna", "Bob", 4)]
        assert [each["key"] for each in states(browser)] == [key]
    assert api(client, match.key, "/evening") == api(elsewhere, theirs, "/evening")


def test_a_log_that_continues_ours_replaces_it_under_our_keys(client, match, elsewhere):
    restore(elsewhere, saved(client))
    add(elsewhere, states(elsewhere)[0]["key"], -1, 1)
    pay(client, match.key, 15)
    assert "1 match restored" in restore(client, saved(elsewhere))
    assert (match.state["totals"], paid(client, match.key)) == ([-11, 11], [("Ann", "Bob", 15)])
    assert keys_on(client, "/history/deleted") == []


def test_a_deletion_counts_only_if_it_had_seen_every_round(client, match, elsewhere):
    restore(elsewhere, saved(client))
    theirs = states(elsewhere)[0]["key"]
    played(elsewhere, after=theirs)
    match.add("points", points=[-1, 1])
    assert elsewhere.post(f"/api/v1/matches/{theirs}/delete", json={}).status_code == 200
    restore(client, saved(elsewhere))
    assert match.state["totals"] == [-11, 11]


@pytest.mark.parametrize("both_scored", [False, True])
def test_a_restored_backup_joins_the_real_evening_when_its_link_is_opened(app, match, both_scored):
    phone = app.test_client()
    restore(phone, saved(match.client))
    copy = states(phone)[0]
    pay(phone, copy["key"], 4)
    add(phone, match.key, -1, 1)
    if both_scored:
        add(phone, copy["key"], -2, 2)
    assert ("/versions" in phone.get(match.page).text) == both_scored
    assert keys_on(phone, "/history") == [match.key]
    for key in (match.key, copy["key"], copy["watch_key"]):
        assert (api(phone, key)["totals"], paid(phone, key)) == ([-11, 11], [("Ann", "Bob", 4)])
    assert "key" not in api(phone, copy["watch_key"])


@pytest.mark.parametrize("has_more", [False, True])
def test_a_watchers_backup_writes_nothing_and_is_kept_if_it_has_more(app, match, has_more):
    phone = app.test_client()
    restore(phone, saved(match.client))
    copy = states(phone)[0]["key"]
    if has_more:
        pay(phone, copy, 4)
    match.add("points", points=[-1, 1])
    before = api(phone, match.key, "/version")
    phone.get(f"/m/{match.watch_key}")
    restore(phone, saved(phone))
    assert (api(phone, match.key, "/version"), paid(phone, match.key)) == (before, [])
    assert set(keys_on(phone, "/history")) == {match.watch_key, *[copy] * has_more}


def test_a_deleted_match_outlasts_the_clock_until_it_is_erased(
    client, match, monkeypatch, tmp_path
):
    second = played(client, after=match.key)
    pay(client, second.key, 20)
    assert client.post(f"{second.api}/delete", json={}).status_code == 200
    with monkeypatch.context() as clock:
        jump(clock, 4000 * DAY)
        create_app(tmp_path / "data").test_client().get(match.page)
    assert keys_on(client, "/history/deleted") == [second.key]
    assert client.post(f"{second.api}/restore", json={}).json["totals"] == [-10, 10]
    press(client, f"{second.page}/erase")
    assert second.state["totals"] == [-10, 10]  # only what is deleted can be erased
    client.post(f"{second.api}/delete", json={})
    assert press(client, f"/m/{second.watch_key}/erase").status_code == 403
    press(client, f"{second.page}/erase")
    assert client.post(f"{second.api}/restore", json={}).status_code == 404
    assert keys_on(client, "/history/deleted") == []
    assert paid(client, match.key) == [("Ann", "Bob", 20)]


def test_a_backup_keeps_a_live_match_beside_a_longer_deleted_copy(client, match, elsewhere):
    shorter = json.loads(saved(client))
    match.add("points", points=[-1, 1])
    press(client, f"{match.page}/delete")
    shorter["matches"] += json.loads(saved(client))["matches"]
    for _twice in range(2):
        restore(elsewhere, json.dumps(shorter).encode())
        assert [each["totals"] for each in states(elsewhere)] == [[-10, 10]]


def test_a_change_of_seat_in_an_old_file_moves_no_money_of_somebody_who_plays_on(client):
    at = {"at": "2026-01-01T21:00:00Z"}
    terms = {"players": ["Ann", "Bob"], "target": None, "hands": None}
    setup = {"game": "other", "rules": {"zero_sum": True}, "started": at["at"], "evening": "e"}
    entries = [
        {"number": 1, "id": "1", "type": "paid", "payer": "Ann", "payee": "Bob", "amount": "5"},
        {"number": 2, "id": "2", "type": "settings", **terms, "players": ["Cy", "Bob"]},
    ]
    for id, log in (("first", []), ("second", entries)):
        file = {"format": "referee-match", "version": 3, "match": setup | terms | {"id": id}}
        file |= {"totals": [0, 0], "entries": [entry | at for entry in log]}
        assert "1 match restored" in restore(client, json.dumps(file).encode())
    assert paid(client, states(client)[0]["key"]) == [("Ann", "Bob", 5)]


def test_an_evenings_file_makes_a_new_evening_through_the_api(client, match):
    second = played(client, ("Cy", "Bob"), after=match.key, stake=0.5)
    pay(client, match.key, 4)
    file = client.get(f"{match.api}/evening/export").text
    assert not any(key in file for m in (match, second) for key in (m.key, m.watch_key))
    assert client.get(f"/api/v1/matches/{match.watch_key}/evening/export").text == file
    made = send(client, file)
    key = made.json["key"]
    assert (made.status_code, made.json["players"]) == (201, ["Cy", "Bob"])
    assert api(client, key, "/evening") == api(client, match.key, "/evening")
    pay(client, key, 5)
    assert paid(client, match.key) == [("Ann", "Bob", 4)]
    assert refusal(send(client, saved(client)))[1] == "not_an_export"
