from contextlib import contextmanager, nullcontext
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Event, Thread

import pytest
from playwright.sync_api import expect

ENTRIES = "**/entries"
HALF_A_PAGE = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: 999\r\n\r\n<p>"
PORTAL = (
    "HTTP/1.1 {}\r\nContent-Type: text/html\r\nContent-Length: 10\r\nLocation: /sign-in\r\n"
    "Connection: close\r\n\r\n<p>Sign in"
)


@pytest.fixture
def key(server):
    return server.match()["key"]


def begin_a_deal(phone, key, pile):
    phone.open(f"/m/{key}")
    phone.tap("#score")
    phone.cards(pile)
    phone.choose(side=0)
    phone.sees(":", "#save")


def test_two_phones_score_the_same_deal_while_a_third_watches(new_phone, server, key):
    first, second, watcher = new_phone(), new_phone(), new_phone()
    first.open(f"/m/{key}/share")
    expect(first.page.locator("#keep-score svg")).to_be_hidden()
    first.choose(code="keep-score")
    expect(first.page.locator("#keep-score svg")).to_be_visible()
    watcher.page.goto(first.page.get_attribute("#watch a", "href"))
    watcher.sees("You are watching")

    begin_a_deal(first, key, "7d Ac")
    begin_a_deal(second, key, "7d Ac Rs")
    first.save()
    watcher.sees_totals(11, 70)
    second.sees("Recorded: Ada 11, Bea 70", "#news")
    expect(second.page.locator("#save")).to_have_count(0)
    expect(second.page.locator("[data-zone=pile] .card")).to_have_count(3)

    second.tap(".back", "#score")
    second.sees("Not saved: Ada – Bea · Deal 1", "#outbox")
    expect(second.page.locator("[data-zone=pile] .card")).to_have_count(0)
    second.tap("#outbox >> text=Open")
    assert server.api(f"/matches/{key}")[1]["version"] == 1
    second.tap("text=Save as deal 2")
    for phone in (first, second, watcher):
        phone.sees_totals(26, 136)
    second.tap("#score")
    second.cards("2d")
    expect(second.page.locator("[data-zone=pile] .card")).to_have_count(1)


@pytest.mark.parametrize("stored", [False, True], ids=["before storing", "after storing"])
def test_a_save_cut_off_waits_and_goes_through_once(phone, server, key, stored):
    def cut(route):
        if stored:
            server.api(f"/matches/{key}/entries", route.request.post_data_json)
        route.abort()

    begin_a_deal(phone, key, "7d Ac")
    phone.page.route(ENTRIES, cut)
    phone.tap("#save")
    phone.sees("Waiting for the connection", "#outbox")
    phone.page.reload()
    phone.sees("Waiting for the connection", "#outbox")
    assert server.api(f"/matches/{key}")[1]["version"] == stored
    phone.page.unroute(ENTRIES)
    phone.sees_totals(11, 70)
    expect(phone.page.locator("#outbox")).to_be_empty()
    assert server.api(f"/matches/{key}")[1]["version"] == 1


def test_a_waiting_save_that_is_overtaken_is_kept_for_the_player(phone, server, key):
    begin_a_deal(phone, key, "7d Ac")
    phone.page.route(ENTRIES, lambda route: route.abort())
    phone.tap("#save")
    phone.sees("Waiting", "#outbox")
    phone.open("/")
    server.api(f"/matches/{key}/entries", {"id": "1", "type": "points", "points": [40, 41]})
    phone.page.unroute(ENTRIES)
    phone.sees("Ada 40, Bea 41", "#outbox")
    phone.tap("#outbox >> text=Open")
    expect(phone.page.locator("[data-zone=pile] .card")).to_have_count(2)


def test_back_does_not_reopen_a_form_that_went_through(phone, server, key):
    begin_a_deal(phone, key, "7d Ac")
    phone.page.route(ENTRIES, lambda route: route.abort())
    phone.tap("#save")
    phone.sees("Waiting", "#outbox")
    phone.tap(".back")
    phone.sees_totals(0, 0)
    phone.page.unroute(ENTRIES)
    phone.sees_totals(11, 70)
    phone.page.go_back()
    phone.sees_totals(11, 70)


def test_an_old_draft_of_a_correction_warns_of_a_newer_one(phone, server, key):
    entries = f"/matches/{key}/entries"
    server.api(entries, {"id": "1", "type": "points", "points": [40, 41]})
    phone.open(f"/m/{key}/score/1")
    phone.tap(".keypad [value='9']", ".back")
    newer = {"type": "points", "points": [30, 51]}
    server.api(entries, {"id": "2", "type": "amend", "round": 1, "with": newer})
    phone.tap("text=Deal 1", "#amend", "#outbox >> text=Open")
    phone.sees("Corrected to: Ada 30, Bea 51", "#news")


def test_a_deal_is_entered_and_saved_while_the_server_is_down(phone, server, key):
    begin_a_deal(phone, key, "7d")
    server.kill()
    phone.cards("Ac")
    phone.sees("No connection", "#result")
    expect(phone.page.locator("#save")).to_have_text("Save")
    phone.tap("#save")
    phone.sees("Waiting", "#outbox")
    server.start()
    phone.sees_totals(11, 70)


def test_an_old_verdict_never_looks_current(phone):
    phone.open("/guardia/check?guard=20&play=Fc&table=3d+4b+5s&take=3d+4b+5s")
    phone.sees("Legal capture")
    phone.context.set_offline(True)
    phone.tap("[data-zone=table] [value='3d']")
    phone.sees("No connection", "#result")
    expect(phone.page.locator(".verdict")).to_have_count(0)
    phone.context.set_offline(False)
    phone.sees("8 + 5 + 4 = 17")


def test_on_a_secure_origin_it_installs_and_stays_awake(new_phone, key):
    phone = new_phone(host="127.0.0.1")
    phone.context.add_init_script(
        "WakeLock.prototype.request = async (kind) => { window.keptAwake = kind }"
    )
    phone.open(f"/m/{key}")
    assert phone.page.evaluate("window.keptAwake") == "screen"
    assert phone.devtools.send("Page.getAppManifest")["errors"] == []


def test_a_wake_lock_that_needs_a_tap_is_asked_for_again(new_phone, key):
    phone = new_phone(host="127.0.0.1")
    phone.context.add_init_script("""
        addEventListener("pointerup", () => (window.tapped = true));
        WakeLock.prototype.request = async (kind) => {
          if (!window.tapped) throw new DOMException("", "NotAllowedError");
          document.body.dataset.awake = kind;
        };""")
    phone.open(f"/m/{key}")
    phone.tap(".total")
    expect(phone.page.locator("body")).to_have_attribute("data-awake", "screen")


@contextmanager
def falling_silent(port, after):
    """Takes a dead server's place, and answers each request with these bytes and no more."""
    done = Event()

    class Silent(BaseRequestHandler):
        def handle(self):
            self.request.recv(65536)
            self.request.sendall(after)
            done.wait()

    class Listener(ThreadingTCPServer):
        allow_reuse_address = daemon_threads = True

    with Listener(("127.0.0.1", port), Silent) as listener:
        Thread(target=listener.serve_forever).start()
        try:
            yield
        finally:
            done.set()
            listener.shutdown()


@pytest.fixture
def knows_the_score(new_phone, server, key):
    phone = new_phone(host="127.0.0.1")
    phone.open(f"/m/{key}")
    phone.page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    server.api(f"/matches/{key}/entries", {"id": "1", "type": "points", "points": [40, 41]})
    phone.sees_totals(40, 41)
    phone.page.evaluate("""async () => {
        const kept = async () => (await caches.match(location.href, {ignoreVary: true}))?.text();
        while (!(await kept())?.includes('>41<')) await new Promise(setTimeout);
    }""")
    return phone


@pytest.mark.parametrize("said", [None, b"", HALF_A_PAGE], ids=["refusing", "silent", "halfway"])
def test_the_last_score_opens_without_the_server(knows_the_score, server, said):
    phone = knows_the_score
    server.kill()
    with nullcontext() if said is None else falling_silent(server.port, after=said):
        phone.open("/")
        phone.sees_totals(40, 41)
        phone.sees("last known score")


@pytest.mark.parametrize("status", ["200 OK", "302 Found", "511 Network Authentication Required"])
def test_behind_a_captive_portal_a_reload_shows_the_last_score(
    knows_the_score, server, key, status
):
    phone = knows_the_score
    server.kill()
    with falling_silent(server.port, after=PORTAL.format(status).encode()):
        for _ in range(2):  # the first must not keep the portal's page as the score
            phone.page.reload()
            phone.sees_totals(40, 41)
            phone.sees("last known score")
        if status != "302 Found":
            phone.open(f"/m/{key}/score")
            phone.sees_totals(40, 41)
            phone.open("/")
            phone.sees("Sign in", "body")


def test_the_last_score_hides_none_of_the_servers_own_answers(knows_the_score, key):
    phone = knows_the_score
    phone.tap("#share")
    phone.sees("To watch")
    phone.open(f"/m/{key}/nowhere")
    phone.sees("There is nothing here")
    phone.open("/prefer/language/it")
    phone.sees("Nuova partita")


def test_a_verdict_that_stops_halfway_is_given_up(phone, server):
    phone.open("/guardia/check?guard=20&play=Fc")
    server.kill()
    with falling_silent(server.port, after=HALF_A_PAGE):
        phone.cards("3d")
        phone.sees("No connection", "#result")
