"""The pocket edition: installed once from a static host, and then on its own."""

import json
import shutil
import subprocess
import sys
import threading

import pytest
import trustme
from playwright.sync_api import expect

from referee.pocket import build
from referee.store.database import Unusable
from tests.browser.pocket import PATIENCE, Host, Pocket, Profile
from tests.support import ROOT, referee
from tests.tour import play_matches, screens

POST = """async ([path, body]) => (await fetch(path, {
  method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body),
})).json()"""
GET = "async (url) => (await fetch(url)).json()"
FULL = """() => {
  const { put } = IDBObjectStore.prototype;
  self.full = true;
  IDBObjectStore.prototype.put = function (...given) {
    if (self.full) throw new DOMException("", "QuotaExceededError");
    return put.apply(this, given);
  };
}"""
UPDATE = """async () => {
  const registration = await (await navigator.serviceWorker.ready).update();
  const worker = registration.installing ?? registration.waiting;
  while (worker?.state === "installing") await new Promise((done) => (worker.onstatechange = done));
  return worker?.state ?? "redundant";
}"""
CACHES = "() => caches.keys()"
UNREGISTER = "async () => (await navigator.serviceWorker.ready).unregister()"
HELD = "addEventListener('install', (e) => e.waitUntil(new Promise((go) => news.onmessage = go)));"
NO_ROOM = """
const { put } = Cache.prototype;
Cache.prototype.put = function (url, response) {
  if (!url.includes(%r)) return put.call(this, url, response);
  return Promise.reject(new DOMException("", "QuotaExceededError"));
};"""


@pytest.fixture
def pocket_on(chromium, driver, tmp_path):
    phones = []
    yield (
        lambda host: phones.append(Pocket(Profile(driver, tmp_path / "profile"), host)) or phones[0]
    )
    for phone in phones:
        phone.context.close()
        assert phone.faults == []


def downloaded(phone, selector):
    """From a worker that was asleep."""
    address = phone.page.url
    phone.page.locator("html.ready").wait_for()
    phone.stop_the_worker()
    with phone.page.expect_download() as download:
        phone.tap(selector)
    assert phone.page.url == address
    expect(phone.page.locator(selector)).to_be_visible()
    return download.value.path().read_bytes()


def test_an_evening_with_no_host(site, pocket_on):
    with Host(site, trustme.CA().issue_cert("table.test")) as host:
        phone = pocket_on(host)
        host.portal = lambda path: path.endswith(".js")
        phone.page.goto(host.url + "/#/guardia/check?guard=4&play=7d")
        phone.is_told("Sign in to the Wi-Fi")
        expect(phone.page.get_by_role("button", name="Save the matches")).to_be_hidden()
        host.portal = lambda path: False
        host.cut = lambda path: "parts" in path and "".join(host.served).count("parts") >= 5
        phone.try_again()
        phone.is_told("needs a connection once")
        host.portal, host.cut = host.cut, lambda path: False
        phone.try_again()
        phone.is_told("Sign in to the Wi-Fi")
        host.portal = lambda path: False
        phone.try_again()
        expect(phone.page.get_by_text("Getting ready")).to_be_visible(timeout=PATIENCE)
        phone.stop_the_worker()
        phone.is_told("was interrupted")
        phone.try_again()
        phone.page.wait_for_url("**/cards/guardia/check?guard=4&play=7d", timeout=PATIENCE)
        parts = [path for path in host.served if "parts" in path]
        assert len(parts) == len(set(parts)) > 5

    phone.open("/index.html#/../elsewhere")
    phone.sees("History", "header")
    phone.page.evaluate("location.hash = '/history'")
    phone.page.wait_for_url(phone.origin + "/history")

    phone.start("guardia", "Łukasz", "Bea")
    phone.tap("#guard")
    phone.cards("Ad 6s")
    phone.tap("#scopa-1")
    phone.sees("Bea’s scopa", "#undo")
    phone.tap("#check")
    phone.play("Rb", on="3d Cs")
    phone.sees("10 + 9 + 3 = 22")
    phone.tap(".back", "#score")
    phone.cards("7d Ac")
    phone.choose(side=0)
    phone.save()
    phone.sees_totals(11, 75)
    board = phone.page.url.removeprefix(phone.origin)

    phone.restart()
    phone.open("/")
    phone.sees("Łukasz 11 · Bea 75")
    phone.open(board)
    other_tab = phone.context.new_page()
    other_tab.goto(phone.origin + board)
    other_tab.tap(".ready #scopa-0")
    phone.page.bring_to_front()
    phone.sees("1", "#scopa-0")
    other_tab.close()
    phone.tap("#score")
    phone.type_points(30, 180)
    phone.sees("Save anyway", "#save")
    worker = phone.context.service_workers[-1]
    worker.evaluate(FULL)
    phone.tap("#save")
    phone.sees("the storage is full")
    assert phone.page.evaluate(GET, f"{phone.origin}/api/v1/matches/{board[3:]}")["version"] == 4
    worker.evaluate("() => { self.full = false }")
    phone.sees("Bea wins")

    phone.start("fourcolour", "Mai", "Lan")
    phone.tap("#score")
    phone.choose(way="cards", closer=1)
    for meld in "rR rR rR rR", "gH gH gH", "yR yH yC":
        phone.cards(meld[:2])
        phone.tap(f".shortcuts [value='{meld}']")
    phone.tap("[data-zone=hand] .zone-name")
    phone.cards("wA gK rS gA yS gE gS wK wC wA wC gH")
    phone.sees("each opponent pays Lan 8")
    phone.stop_the_worker()
    phone.save()
    phone.sees_totals(-8, 8)

    phone.tap("#share")
    phone.sees("Pass it on")
    phone.stop_the_worker()
    phone.prefer("theme", "dark")
    expect(phone.page.locator("html")).to_have_attribute("data-theme", "dark")
    phone.tap("#to-files")
    phone._ready("#export-csv")
    assert downloaded(phone, "#export-csv").decode("utf-8-sig").startswith("#,Mai,Lan")
    phone.open("/history")
    phone.tap("#to-files")
    phone._ready("#save-everything")
    saved = downloaded(phone, "#save-everything")
    assert [match["totals"] for match in json.loads(saved)["matches"]] == [[41, 255], [-8, 8]]
    file = {
        "name": "all.json",
        "mimeType": "application/json",
        "buffer": saved.replace(b"-8, 8", b"-9, 9"),
    }
    phone.page.set_input_files("[type=file]", file)
    phone.sees("Two phones have scored the same match")
    phone.tap("#version-0")
    phone.sees_totals(-8, 8)

    # A snapshot repeats every generator in it but the system's.
    evenings = []
    for names in (("Ugo", "Vera"), ("Wen", "Xin"), ("Ugo", "Vera")):
        phone.close_and_reopen()
        phone.start("scopa", *names)
        phone._ready("#score")
        evening = f"{phone.origin}/api/v1/matches/{phone.page.url.split('/')[-1]}/evening"
        found = phone.page.evaluate("async (url) => (await fetch(url)).json()", evening)
        evenings.append([match["players"][0] for match in found["matches"]])
    assert evenings == [["Ugo"], ["Wen"], ["Ugo", "Ugo"]]
    phone.stop_the_worker()
    phone.open("/prefer/language/it")
    phone.sees("Nuova partita")
    assert phone.page.evaluate("(name) => localStorage[name]", f"language {host.url}/") == "it"
    phone.tap(".menu summary", "#third-party")
    phone.sees("Mozilla Public License", "body")
    phone.open("/")

    api = f"{phone.origin}/api/v1"
    tour = screens(play_matches(lambda path, body: phone.page.evaluate(POST, [api + path, body])))
    status = "async (url) => (await fetch(url)).status"
    failed = [
        page for page in tour if phone.page.evaluate(status, phone.origin + page) not in (200, 422)
    ]
    assert failed == ["/nowhere"]


def later_build(folder, migration):
    """From a copy of the source that has one more migration, and another name for History."""
    for name in ("referee", "templates"):
        shutil.copytree(ROOT / name, folder / name)
    with (folder / "referee/store/migrations.py").open("a") as schema:
        schema.write(f"\n@migrations()\ndef m999(db):\n    db.execute({migration!r})\n")
    home = folder / "templates/home.html"
    home.write_text(home.read_text("utf-8").replace('_("History")', '"Later"'), "utf-8")
    subprocess.run([sys.executable, "-m", "referee", "pocket", "site"], cwd=folder, check=True)
    return folder / "site"


def variant(site, folder, script=""):
    """Another build of the same app, whose worker also runs `script`."""
    worker = shutil.copytree(site, folder) / "worker.js"
    source = worker.read_text("utf-8").replace('{"id": "', f'{{"id": "{folder.name}', 1)
    worker.write_text(source + script, "utf-8")
    return folder


def test_no_update_and_no_lost_cache_puts_a_match_out_of_reach(site, pocket_on, tmp_path):
    with Host(variant(site, tmp_path / "full", NO_ROOM % "parts")) as host:
        phone = pocket_on(host)
        phone.page.goto(host.url + "/")
        phone.is_told("Free some space")
        host.site = site
        phone.start("scopa", "Ada", "Bea")
        phone.tap("#score")
        phone.type_points(3, 1)

        # A rejected update changes nothing, and leaves nothing.
        before = phone.page.evaluate(CACHES)
        host.site = later_build(tmp_path / "bad", "UPDATE matches SET setup = NULL")
        assert phone.page.evaluate(UPDATE) == "redundant"
        assert phone.page.evaluate(CACHES) == before
        expect(phone.page.locator("#update")).to_be_hidden()

        host.served.clear()
        host.site = good = later_build(
            tmp_path / "good", "UPDATE people SET name = replace(name, 'Ada', 'Zoe')"
        )
        assert phone.page.evaluate(UPDATE) == "installed"
        assert 0 < "".join(host.served).count("parts") < 4
        phone.sees("Ada")

        # It takes over on a tap, halfway through the install of yet another.
        host.site = variant(good, tmp_path / "next", HELD)
        phone.page.evaluate("async () => { await (await navigator.serviceWorker.ready).update() }")
        while len(phone.page.evaluate(CACHES)) < 3:
            phone.page.wait_for_timeout(50)
        with phone.page.expect_navigation(timeout=PATIENCE):
            phone.tap("#update button")
        phone.sees("Zoe")
        phone.save()
        phone.sees_totals(3, 1)
        assert len(phone.page.evaluate(CACHES)) == 3
        phone.page.evaluate(
            "(scope) => new BroadcastChannel(scope).postMessage({})", host.url + "/"
        )
        expect(phone.page.locator("#update")).to_be_visible(timeout=PATIENCE)

        # That one waits for the next start.
        host.cut = lambda path: True
        phone.close_and_reopen()
        phone.open("/")
        phone.sees("Later", "header")
        phone.sees("Zoe 3 · Bea 1")
        assert [" next" in name for name in phone.page.evaluate(CACHES)] == [True]

        phone.lose_the_caches()
        phone.close_and_reopen()
        phone.page.goto(host.url + "/")
        phone.is_told("needs a connection once")
        phone.is_told("Your matches are safe")
        with phone.page.expect_download() as download:
            phone.page.get_by_role("button", name="Save the matches as a file").tap()
        download.value.save_as(tmp_path / "laptop" / download.value.suggested_filename)
        command = [sys.executable, "-m", "referee", "matches", "--data", tmp_path / "laptop"]
        assert b"Zoe" in subprocess.check_output(command, cwd=good.parent)

        host.cut = lambda path: False
        phone.try_again()
        phone.page.locator("html.ready").wait_for(timeout=PATIENCE)
        phone.sees("Zoe 3 · Bea 1")

        # A host that hangs, when a backup is asked for.
        phone.open("/import")
        phone.lose_the_caches()
        phone.stop_the_worker()
        answering = threading.Event()
        host.cut = lambda path: not answering.wait(60)
        phone.tap("#save-everything")
        expect(phone.page.get_by_text("needs a connection once")).to_be_visible(timeout=20_000)
        answering.set()
        with phone.page.expect_download(timeout=PATIENCE):
            phone.try_again()
        phone.page.locator("html.ready").wait_for(timeout=PATIENCE)

        # The host has moved on, to a build that has no room for its snapshot.
        phone.lose_the_caches()
        phone.stop_the_worker()
        host.site = variant(
            later_build(tmp_path / "last", "SELECT 1"), tmp_path / "cramped", NO_ROOM % "snapshot"
        )
        phone.tap("header [href$=history]")
        expect(phone.page.locator("#heading")).to_have_text("History", timeout=PATIENCE)
        phone.sees("Zoe")

        host.site = site
        phone.page.evaluate(UNREGISTER)
        phone.close_and_reopen()
        phone.page.goto(host.url + "/")
        phone.is_told("saved by a newer Referee")
        phone.is_told("Save the matches as a file")


def test_webkit_installs_it_and_scores_a_deal(site, webkit):
    webkit.seconds_to_wait = PATIENCE / 1000
    with Host(site) as host:
        webkit.open(host.url + "/")
        webkit.tap("#guardia [href$=new]")
    webkit.tap("#start", "#score")
    webkit.cards("7d Ac")
    webkit.tap(".whose label")
    webkit.sees("11 · Player 2 70", "#save")
    webkit.tap("#save")
    webkit.sees_total(1, 70)


@pytest.mark.parametrize(
    ("browser", "words"),
    [
        ("delete window.DecompressionStream", "cannot run Referee"),
        ("navigator.standalone = false", "Before your first match"),
    ],
)
def test_the_first_screen_speaks_to_an_old_browser_and_to_an_iphone(site, phone, browser, words):
    phone.context.add_init_script(browser)
    with Host(site) as host:
        host.cut = lambda path: "parts" in path and threading.Event().wait(20)
        phone.page.goto(host.url + "/")
        expect(phone.page.get_by_text(words)).to_be_visible()


def test_a_copied_address_leads_a_newcomer_in_and_the_apps_language_is_spoken(site, phone):
    phone.context.add_init_script("delete window.DecompressionStream")  # so that nothing installs
    with Host(site) as host:
        phone.page.goto(host.url + "/guardia/check?guard=4", wait_until="commit")
        expect(phone.page).to_have_url(host.url + "/#/guardia/check?guard=4")
        phone.page.evaluate("(name) => localStorage.setItem(name, 'it')", f"language {host.url}/")
        phone.page.reload()
        expect(phone.page.get_by_role("button", name="Riprova")).to_be_visible()


def test_what_stops_a_build_is_explained_in_one_line(tmp_path, monkeypatch):
    monkeypatch.setattr(build, "PYODIDE_HASH", "sha512-another")
    with pytest.raises(Unusable, match="its hash differs"):
        build.build(tmp_path)
    monkeypatch.setenv("PATH", "")
    refused = referee("pocket", tmp_path)
    assert (refused.returncode, refused.stderr.count("\n"), "needs npm" in refused.stderr) == (
        1,
        1,
        True,
    )
