"""A browser keeps its History whatever the clock says, and whatever else runs on its host."""

import time

import pytest

from referee.web.app import create_app
from tests.support import Match, csrf_token, session_cookie

DAY = 86_400


def visited(client):
    match = Match(client)
    client.get(match.page)
    return match.key


def move_clock(monkeypatch, seconds):
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now + seconds)


@pytest.mark.parametrize("seconds", [-60, -900 * DAY, 399 * DAY, 401 * DAY])
@pytest.mark.parametrize("released", [False, True])
def test_history_outlasts_any_clock(app, client, monkeypatch, seconds, released):
    key, cookie, later = visited(client), session_cookie(client), app.test_client()
    later.set_cookie("referee" if released else cookie.key, cookie.value)
    move_clock(monkeypatch, seconds)
    assert key in later.get("/history").text
    monkeypatch.undo()
    later.delete_cookie("referee")
    assert key in later.get("/history").text


def test_two_servers_on_one_host_leave_each_other_alone(client, tmp_path):
    other = create_app(tmp_path / "other").test_client()
    other._cookies = client._cookies  # as in a browser, which does not tell ports apart
    keys = [visited(client), visited(other)]
    token = csrf_token(client, "/import")
    assert [key in other.get("/history").text for key in keys] == [False, True]
    assert [key in client.get("/history").text for key in keys] == [True, False]
    assert client.post(f"/m/{keys[0]}/delete", data={"csrf_token": token}).status_code == 303


def test_a_cookie_that_was_tampered_with_is_a_stranger(app, client):
    key, cookie, stranger = visited(client), session_cookie(client), app.test_client()
    stranger.set_cookie(cookie.key, cookie.value.rpartition(".")[0] + ".AAAA")
    assert key not in stranger.get("/history").text


def test_the_pocket_edition_lists_every_match_without_a_cookie(app, client):
    key = Match(client).key
    assert key not in app.test_client().get("/history").text
    app.config["POCKET"] = True
    assert key in app.test_client().get("/history").text


@pytest.mark.parametrize("after", ["/import", "/m/0/rematch", "/m/0/delete", "/scopa/rules"])
def test_a_preference_leads_to_a_page_whatever_came_before(client, after):
    came_from = {"Referer": f"http://localhost{after}"}
    page = client.get("/prefer/language/it", headers=came_from, follow_redirects=True)
    assert (page.status_code, page.request.path) == (200, "/" if "/m/" in after else after)


def test_evenings_stay_apart_when_sqlite_repeats_its_random_numbers(app, client):
    """As it does after each wake of the pocket edition."""
    app.extensions["store"].db.conn.create_function("randomblob", 1, bytes)
    first, _second = Match(client), Match(client, players=["Cleo", "Dino"])
    assert len(client.get(f"{first.api}/evening").json["matches"]) == 1
