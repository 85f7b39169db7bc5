"""What a phone downloads, and how soon it hears of a change."""

from time import perf_counter, sleep

from playwright.sync_api import sync_playwright

from tests.bench.taps import STOPWATCH
from tests.bench.timing import serving
from tests.browser.phone import Phone, launch
from tests.tour import served_screens


def visit(phone, path):
    """Bytes on the wire, headers included, by address."""
    devtools, urls, sizes = phone.context.new_cdp_session(phone.page), {}, {}
    devtools.on(
        "Network.requestWillBeSent", lambda e: urls.update({e["requestId"]: e["request"]["url"]})
    )
    devtools.on(
        "Network.loadingFinished",
        lambda e: sizes.update({urls.get(e["requestId"], ""): e["encodedDataLength"]}),
    )
    devtools.send("Network.enable")
    phone.open(path)
    phone.page.wait_for_timeout(300)
    devtools.detach()
    return {url: size for url, size in sizes.items() if size}


def delays(phone, server):
    """Seconds from an entry being sent to another phone showing it."""
    key = server.match()["key"]
    phone.open(f"/m/{key}")
    for total in range(1, 11):
        sleep(total / 10)  # to fall at every point between two checks
        phone.page.evaluate(STOPWATCH, "#board")
        start = perf_counter()
        server.api(f"/matches/{key}/entries", {"id": total, "type": "points", "points": [1, 0]})
        phone.page.evaluate("painted")
        yield perf_counter() - start


def figures():
    with serving() as server, sync_playwright() as playwright:
        browser = launch(playwright)
        paths = served_screens(server)
        weights = []
        for path in paths:
            phone = Phone(browser, server, locale="it-IT")
            phone.open("/prefer/faces/western" if "fourcolour" in path else "/nowhere")
            phone.context.new_cdp_session(phone.page).send("Network.clearBrowserCache")
            weights.append(sum(visit(phone, path).values()) / 1000)
            phone.context.close()
        yield (
            "First visit, heaviest screen",
            f"{max(weights):.1f} kB",
            f"lightest {min(weights):.1f} kB",
        )

        phone = Phone(browser, server)
        static = [url for path in paths for url in visit(phone, path) if "/static/" in url]
        again = len(static) - len(set(static))
        yield (
            f"Static files fetched again, {len(paths)} screens",
            str(again),
            f"{len(set(static))} fetched once",
        )

        worst = max(delays(phone, server))
        yield "A change reaches another phone, worst of 10", f"{worst:.2f} s", "checked every 1 s"
