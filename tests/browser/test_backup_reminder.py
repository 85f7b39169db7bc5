"""The pocket edition's pages, from a plain server: the reminder needs no worker."""

from threading import Thread

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from tests.browser.phone import Phone


@pytest.fixture
def phone(chromium, app):
    app.config["POCKET"] = True
    server = make_server("127.0.0.1", 0, app, threaded=True)
    Thread(target=server.serve_forever, daemon=True).start()
    phone = Phone(chromium, server, host="127.0.0.1")
    yield phone
    phone.context.close()
    server.shutdown()
    assert phone.faults == []


def promises(phone, answer):
    phone.context.add_init_script(f"navigator.storage.persist = {answer}")


def history_after(phone, matches):
    match = {"game": "scopa", "players": ["Ada", "Bea"]}
    for _ in range(matches):
        key = phone.page.request.post(f"{phone.origin}/api/v1/matches", data=match).json()["key"]
        phone.page.request.get(f"{phone.origin}/m/{key}")
    phone.open("/history")
    return phone.page.locator("#backup")


@pytest.mark.parametrize("answer", ["async () => false", "undefined"])
def test_history_says_when_the_browser_promises_nothing(phone, answer):
    promises(phone, answer)
    expect(history_after(phone, 0)).to_be_hidden()
    history_after(phone, 1)
    expect(phone.page.get_by_text("may clear your matches")).to_be_visible()
    with phone.page.expect_download():
        phone.tap("#backup a")


@pytest.mark.parametrize(
    "taps", [["#backup a"], ["#backup-later"], ["#to-files", "#save-everything"]]
)
def test_history_reminds_once_in_ten_matches(phone, taps):
    promises(phone, "async () => true")
    expect(history_after(phone, 9)).to_be_hidden()
    expect(history_after(phone, 1)).to_be_visible()
    phone.tap(*taps)
    expect(history_after(phone, 9)).to_be_hidden()
    history_after(phone, 1)
    expect(phone.page.get_by_text("in no backup yet")).to_be_visible()


def test_a_served_history_offers_nothing(phone, app):
    app.config["POCKET"] = False
    expect(history_after(phone, 10)).to_have_count(0)
