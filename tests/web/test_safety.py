import pytest

from referee.match import limits
from referee.web.app import create_app
from referee.web.http import throttle
from tests.support import Match, csrf_token, refusal, session_cookie

NEW = {"game": "guardia", "players": ["Ada", "Bea"]}


@pytest.mark.parametrize(
    ("route", "body", "expected"),
    [
        ("matches", b" " * 70_000, (413, "too_large")),
        ("matches/import", b" " * (limits.FILE_BYTES + 1), (413, "too_large")),
        ("matches/import", b"[" + b"[]," * 2_000_000, (413, "too_large")),
        ("matches/import", b"[" * 500_000, (422, "too_deep")),
        ("matches", b'{"a":' * 20 + b"1" + b"}" * 20, (422, "too_deep")),
        ("matches", b'{"target": ' + b"9" * 9000 + b"}", (422, "not_a_number")),
        ("matches", b'{"game": "scopa", "game": "guardia"}', (422, "repeated_field")),
        ("matches", b"[]", (422, "not_an_object")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bodies_past_the_limits(shared_client, route, body, expected):
    response = shared_client.post(f"/api/v1/{route}", data=body, content_type="application/json")
    assert refusal(response)[:2] == expected


def test_a_full_match_refuses_rounds_but_not_corrections(client, monkeypatch):
    monkeypatch.setattr(limits, "ROUNDS", 1)
    monkeypatch.setattr(limits, "ENTRIES", 2)
    match = Match(client, target=100_000)
    match.add("points", points=[1, 1])
    assert refusal(match.send("points", points=[1, 1]))[:2] == (409, "too_many_rounds")
    match.add("undo")
    assert refusal(match.send("redo"))[:2] == (409, "match_full")


def test_new_matches_are_throttled_by_address(client, monkeypatch):
    clock = [0]
    monkeypatch.setattr(throttle, "monotonic", lambda: clock[0])

    def start(address="192.0.2.1"):
        return client.post("/api/v1/matches", json=NEW, environ_base={"REMOTE_ADDR": address})

    assert {start().status_code for _ in range(300)} == {201}
    assert refusal(start())[:2] == (429, "too_many_matches")
    assert start("192.0.2.2").status_code == 201
    clock[0] += 2
    assert [start().status_code for _ in range(2)] == [201, 429]


def test_headers_and_cookies(client):
    match = Match(client)
    page = client.get(match.page)
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert page.headers["Referrer-Policy"] == "same-origin"
    cookie = session_cookie(client)
    assert (cookie.http_only, cookie.same_site, cookie.secure) == (True, "Lax", False)
    assert "Set-Cookie" not in client.get(match.api).headers
    assert client.post(match.page, data={"id": "1", "type": "undo"}).status_code == 400


def test_a_crash_logs_no_key(app, client, caplog, monkeypatch):
    match = Match(client)
    monkeypatch.setattr(app.extensions["store"].matches, "tally", None)
    assert refusal(client.get(match.api))[:2] == (500, "server_error")
    assert "/matches/<key>" in caplog.text
    assert match.key not in caplog.text


def test_a_preference_never_redirects_to_another_site(client):
    response = client.get("/prefer/language/it", headers={"Referer": "http://localhost.example/"})
    assert response.location == "/"
    assert "Nuova partita" in client.get("/").text


def test_a_form_saves_once_and_across_a_restart(tmp_path):
    client = create_app(tmp_path).test_client()
    form = {"csrf_token": csrf_token(client, "/guardia/new"), "id": "1", "players": ["", ""]}
    restarted = create_app(tmp_path).test_client()
    restarted.set_cookie(session_cookie(client).key, session_cookie(client).value)
    first, second = (restarted.post("/guardia/new", data=form) for _ in range(2))
    assert (first.status_code, first.location) == (303, second.location)


@pytest.mark.parametrize("prefix", ["/cards", ""], ids=["path kept", "path stripped"])
def test_behind_a_proxy_under_a_sub_path(tmp_path, prefix):
    client = create_app(tmp_path, "https://example.org/cards/").test_client()
    match = client.post(f"{prefix}/api/v1/matches", json=NEW).json
    assert match["url"] == f"https://example.org/cards/m/{match['key']}"
    page = client.get(f"{prefix}/m/{match['key']}")
    assert 'href="/cards/static/' in page.text
    assert {"Secure", "Path=/cards"} <= set(page.headers["Set-Cookie"].split("; "))
    assert match["url"] in client.get(f"{prefix}/m/{match['key']}/share").text


def test_links_from_the_servers_own_browser_use_its_wifi_address(app, client, monkeypatch):
    monkeypatch.setattr("referee.web.links.lan_addresses", lambda: ["192.0.2.7"])
    app.config["EVERY_INTERFACE"] = True
    made = client.post("/api/v1/matches", json=NEW, base_url="http://localhost:8251")
    assert made.json["url"].startswith("http://192.0.2.7:8251/m/")


@pytest.mark.parametrize("prefix", ["/scopa", ""], ids=["path kept", "path stripped"])
def test_a_prefix_that_is_also_a_game(tmp_path, prefix):
    client = create_app(tmp_path, "https://example.org/scopa").test_client()
    for page in ("/", "/scopa/check", "/scopa/new", "/scopa/rules", "/guardia/check", "/history"):
        assert client.get(prefix + page).status_code == 200, page
