"""The pocket edition's pages, from a plain server: the reminder needs no worker."""

import re
from pathlib import Path
from threading import Thread

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from referee import pocket
from referee.match import limits
from referee.web.app import create_app
from tests.browser.phone import Phone
from tests.support import Match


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
    expect(phone.page.locator("#backup")).to_have_attribute("hidden", "")
    expect(history_after(phone, 9)).to_be_hidden()
    history_after(phone, 1)
    expect(phone.page.get_by_text("in no backup yet")).to_be_visible()


SHEET = """navigator.canShare = () => true;
navigator.share = async ({ files }) => {
  document.title = `${files[0].type} ${files[0].name}`;
  if (window.refusal) throw new DOMException("", window.refusal);
}"""


@pytest.fixture
def due(phone):
    promises(phone, "async () => true")
    phone.context.add_init_script(SHEET)
    return history_after(phone, 10)


def test_a_closed_sheet_is_no_backup_and_a_late_file_takes_another_tap(phone, due):
    phone.page.evaluate("window.refusal = 'AbortError'")
    phone.tap("#backup a")
    expect(phone.page).to_have_title(re.compile(r"application/json referee-.*\.json"))
    expect(due).to_be_visible()
    active = "(isActive) => Object.defineProperty(navigator, 'userActivation', "
    active += "{ value: { isActive }, configurable: true }) && delete window.refusal"
    phone.page.evaluate(active, False)
    phone.tap("#backup a")
    expect(due).to_contain_text("Tap again")
    phone.page.evaluate(active, True)
    phone.tap("#backup a")
    expect(due).to_be_hidden()


def test_a_type_that_the_sheet_refuses_is_downloaded(phone, due):
    phone.page.evaluate("window.refusal = 'NotAllowedError'")
    with phone.page.expect_download():
        phone.tap("#backup a")
    expect(due).to_be_hidden()


def test_a_backup_in_parts_counts_once_each_is_saved(phone, due, monkeypatch):
    monkeypatch.setattr(limits, "ENTRIES", 25)
    phone.tap("#backup a")
    for part, hidden in ((1, False), (2, True)):
        phone.tap(f"[href*='part={part}']")
        expect(phone.page).to_have_title(re.compile(f"-{part}.json"))
        assert due.evaluate("(notice) => notice.hidden") == hidden


def test_restored_matches_are_in_a_backup(phone, tmp_path):
    promises(phone, "async () => true")
    other = create_app(tmp_path / "other").test_client()
    for _ in range(10):
        other.get(Match(other).page)
    saved = other.get("/history/export").data
    phone.open("/import")
    file = {"name": "all.json", "mimeType": "application/json", "buffer": saved}
    phone.page.set_input_files("[type=file]", file)
    phone.sees("10 matches restored")
    expect(history_after(phone, 9)).to_be_hidden()
    expect(history_after(phone, 1)).to_be_visible()


def test_plain_http_downloads(new_phone, server):
    phone = new_phone()
    phone.open(f"/m/{server.match()['key']}/share")
    phone.tap("#to-files")
    with phone.page.expect_download() as download:
        phone.tap("#export")
    assert download.value.url.startswith("http://table.test")


def test_safari_is_led_to_the_home_screen_before_its_first_match(phone):
    script = Path(pocket.__file__).with_name("page.js")
    phone.context.route("**/pocket.js", lambda route: route.fulfill(path=script))
    phone.context.add_init_script("navigator.standalone = false")
    phone.open("/")
    expect(phone.page.locator("#in-safari")).to_be_visible()


def test_a_served_history_offers_nothing(phone, app):
    app.config["POCKET"] = False
    expect(history_after(phone, 10)).to_have_count(0)
