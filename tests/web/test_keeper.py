import io
import os
import pty
import re
import subprocess
import sys

import pytest
from ifaddr import IP, Adapter

from referee.web.links import lan_addresses
from tests.support import ROOT, Match, csrf_token, referee, session_cookie


@pytest.fixture
def store(app):
    return app.extensions["store"]


@pytest.fixture
def keeper(app, store):
    browser = app.test_client()
    assert browser.get(f"/keeper/{store.new_keeper_secret()}").location == "/history"
    return browser


@pytest.fixture
def adapters(monkeypatch):
    def plug_in(named):
        found = [Adapter(name, name, [IP(ip, 24, name)]) for name, ip in named.items()]
        monkeypatch.setattr("ifaddr.get_adapters", lambda: found)

    return plug_in


def test_the_keeper_lists_and_shares_every_evening(client, keeper, store):
    match = Match(client)
    for page in ("/history", f"{match.page}/share", f"/m/{match.watch_key}"):
        assert match.key in keeper.get(page).text
    assert f"http://localhost/keeper/{store.keeper_secret}" in keeper.get("/keeper").text
    with keeper.session_transaction() as cookie:
        assert store.keeper_secret not in str(dict(cookie))


def test_others_are_only_told_that_there_is_a_link(client, keeper, store):
    match = Match(client)
    for page in ("/history", f"/m/{match.watch_key}", "/keeper"):
        text = client.get(page).text
        assert "keeper’s link" in text
        assert match.key not in text
        assert store.keeper_secret not in text


@pytest.mark.parametrize("secret", ["0" * 32, "è", "%20"])
@pytest.mark.parametrize("made", [True, False])
def test_a_wrong_link_opens_nothing(client, store, secret, made):
    match = Match(client)
    if made:
        store.new_keeper_secret()
    page = client.get(f"/keeper/{secret}", follow_redirects=True)
    assert (page.status_code, "has been replaced" in page.text) == (403, True)
    assert match.key not in client.get("/history").text


def test_a_new_link_leaves_a_browser_only_what_it_had_before(client, store):
    own, other = Match(client), Match(client)
    client.get(own.page)
    client.get(link := f"/keeper/{store.new_keeper_secret()}")
    for page in (other.page, f"{other.page}/tonight", f"{other.page}/settle"):
        client.get(page)
    store.new_keeper_secret()
    client.get(link)
    history = client.get("/history").text
    assert (own.key in history, other.key in history) == (True, False)
    assert client.get("/keeper").status_code == 403


def test_what_the_keeper_imports_is_not_listed_for_strangers(client, keeper, shared_client):
    file = shared_client.get(f"{Match(shared_client, players=['Zoe', 'Yan']).api}/export").data
    form = {"csrf_token": csrf_token(keeper, "/import"), "file": (io.BytesIO(file), "a.json")}
    keeper.post("/import", data=form)
    assert "Zoe" in keeper.get("/history").text
    assert "Zoe" not in client.get("/history").text


def test_a_crash_logs_no_secret(client, store, caplog, monkeypatch):
    monkeypatch.setattr("referee.web.session.identity", None)
    assert client.get(f"/keeper/{store.new_keeper_secret()}").status_code == 500
    assert "/keeper/<key>" in caplog.text
    assert store.keeper_secret not in caplog.text


def test_the_cookie_lasts_whatever_the_servers_clock(keeper):
    assert session_cookie(keeper).max_age == 400 * 24 * 3600


def test_the_command_prints_one_link_until_it_is_replaced(store, tmp_path):
    def link(*more):
        url = "https://example.org/cards/"
        printed = referee("keeper", "--data", tmp_path / "data", "--url", url, *more).stdout
        assert "▀" in printed
        return re.search(f"{url}keeper/(.+)", printed)[1]

    assert link() == link() == (old := store.keeper_secret)
    assert link("--new") == store.keeper_secret != old
    assert "no database" in referee("keeper", "--data", tmp_path / "none").stderr


def test_serve_prints_the_link_on_a_terminal_only(server, store, tmp_path):
    assert "/keeper/" not in server.banner
    screen, terminal = pty.openpty()
    options = ["--host", "127.0.0.1", "--port", "0", "--data", tmp_path / "data"]
    command = [sys.executable, "-m", "referee", *options]
    with (
        subprocess.Popen(command, cwd=ROOT, stdout=terminal) as process,
        os.fdopen(screen, "rb") as out,
    ):
        os.close(terminal)
        try:
            link = next(line for line in out if b"/keeper/" in line or b"Ctrl+C" in line)
        finally:
            process.kill()
    assert link.decode().strip().endswith(f"/keeper/{store.keeper_secret}")


@pytest.mark.parametrize(
    "name", ["tun0", "utun3", "virbr0", "bridge100", "VirtualBox Host-Only Ethernet Adapter"]
)
@pytest.mark.parametrize("virtual", ["10.8.0.6", "192.168.122.1"])
def test_virtual_adapters_come_last(adapters, name, virtual):
    adapters({"lo": "127.0.0.1", name: virtual, "wlan0": "172.20.10.2"})
    assert lan_addresses() == ["172.20.10.2", virtual]


@pytest.mark.parametrize(
    ("host", "asked", "named", "offered"),
    [
        ("localhost", "", "192.0.2.7", ["192.0.2.8"]),
        ("localhost", "192.0.2.8", "192.0.2.8", ["192.0.2.7"]),
        ("localhost", "example.org", "192.0.2.7", ["192.0.2.8"]),
        ("192.0.2.8", "", "192.0.2.8", ["192.0.2.7"]),
        ("example.org", "192.0.2.8", "example.org", []),
    ],
)
def test_share_offers_the_other_addresses(app, client, adapters, host, asked, named, offered):
    adapters({"tun0": "192.0.2.8", "wlan0": "192.0.2.7"})
    app.config["EVERY_INTERFACE"] = True
    match = Match(client)
    page = client.get(f"{match.page}/share?address={asked}", base_url=f"http://{host}:8251").text
    assert f"http://{named}:8251{match.page}" in page
    assert re.findall(r'href="\?address=(.+?)"', page) == offered
