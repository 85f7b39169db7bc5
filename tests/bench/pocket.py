"""The pocket edition: its download, waking, and a verdict."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import sync_playwright

from referee.pocket.build import build
from tests.browser.pocket import PATIENCE, Host, Pocket, Profile

VERDICTS = """async (url) => {
  const times = [];
  while (times.length < 100) {
    const start = performance.now();
    await (await fetch(url, { headers: { "X-Fragment": "1" } })).text();
    times.push(performance.now() - start);
  }
  return times;
}"""
WITHOUT_SNAPSHOT = """async () => {
  const snapshot = new URL("../snapshot", location);
  for (const name of await caches.keys()) await (await caches.open(name)).delete(snapshot);
}"""


def waking(phone, page, from_source=False):
    if from_source:
        phone.page.evaluate(WITHOUT_SNAPSHOT)
    phone.page.goto("about:blank")
    phone.stop_the_worker()
    start = perf_counter()
    phone.page.goto(phone.origin + page, wait_until="commit")
    phone.page.locator(".total").first.wait_for(timeout=PATIENCE)
    return perf_counter() - start


def figures():
    with TemporaryDirectory() as folder, sync_playwright() as driver:
        site = Path(folder, "site")
        yield "Pocket download", f"{build(site) / 1e6:.1f} MB", ""
        with Host(site) as host:
            phone = Pocket(Profile(driver, Path(folder, "profile")), host)
            phone.start("guardia", "Ada", "Bea")
        phone.sees_totals(0, 0)
        board = phone.page.url.removeprefix(phone.origin)
        asked = f"{phone.origin}/guardia/check?guard=20&play=6c&table=3d+4b+5s&open=true"
        yield "Pocket verdict", f"{median(phone.page.evaluate(VERDICTS, asked)):.0f} ms", ""
        woken = median(waking(phone, board) for _ in range(7))
        source = median(waking(phone, board, from_source=True) for _ in range(3))
        name = "Pocket, stopped worker to scoreboard"
        yield name, f"{woken / source:.2f}×", f"from source {source:.1f} s"
        phone.context.close()
