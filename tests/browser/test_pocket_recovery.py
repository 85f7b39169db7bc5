"""Whatever happens to the phone between deals, History has every match with its totals."""

import re
import time
from datetime import datetime
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.pocket import PATIENCE, Host, Pocket, Profile
from tests.browser.test_pocket import UPDATE
from tests.support import referee

SEED = 1
DAY = 24 * 3600
VERDICT = "/#/guardia/check?guard=20&play=Fc&table=3d+4b+5s&take=3d+4b+5s"
# Goes ahead of the worker's own code. It tells which build is running, and sets its clock.
PROBE = """addEventListener("fetch", (event) => {
  const asked = new URL(event.request.url);
  if (!asked.pathname.endsWith("/probe")) return;
  self.trueNow ??= Date.now;
  if (asked.search) Date.now = () => trueNow() + 1000 * asked.search.slice(1);
  event.stopImmediatePropagation();
  event.respondWith(new Response(BUILD.id));
});
"""


class Evening:
    def __init__(self, phone, host, random):
        self.phone, self.host, self.random = phone, host, random
        self.matches = {}  # each one's address, and its players' totals

    def probe(self, query=""):
        text = "async (url) => (await fetch(url)).text()"
        return self.phone.page.evaluate(text, f"{self.host.url}/probe{query}")

    def begin(self):
        names = [f"{name}{len(self.matches)}" for name in ("Ada", "Bea")]
        self.phone.start("guardia", *names)
        self.phone.sees_totals(0, 0)
        self.matches[self.phone.page.url.removeprefix(self.host.url)] = dict.fromkeys(names, 0)

    def score(self):
        address, totals = self.random.choice(list(self.matches.items()))
        points = [self.random.randint(1, 15) for _ in totals]
        warned = " ".join(map(str, points))  # few enough that no match ends, which no deal gives
        self.phone.tap(f'#evenings a[href$="{address}"]', "#score")
        self.phone.type_points(*points)
        self.phone.page.evaluate(
            "(typed) => document.querySelector('[name=warned]').value = typed", warned
        )
        self.phone.save()
        for name, more in zip(totals, points, strict=True):
            totals[name] += more
        self.phone.sees_totals(*totals.values())

    def stop_the_worker(self):
        self.phone.stop_the_worker()

    def restart(self):
        self.phone.restart()

    def lose_the_caches(self):
        self.phone.lose_the_caches()
        self.stop_the_worker()  # a running one has all that it needs in memory

    def clock_back(self):
        self.jump(-2 * DAY)

    def clock_on(self):
        self.jump(401 * DAY)

    def jump(self, seconds):
        """Until the worker next stops, which is a jump back to the true time."""
        self.phone.page.clock.set_system_time(time.time() + seconds)
        self.probe(f"?{seconds}")
        self.check()
        self.begin()
        self.check()
        self.phone.open(f"{[*self.matches][-1]}/tonight")
        date = self.phone.page.locator(".ranking time")
        begun = datetime.fromisoformat(date.get_attribute("datetime")).timestamp()
        assert begun == pytest.approx(time.time() + seconds, abs=DAY), "the app saw no jump"
        self.phone.open("/history")

    def update(self):
        old, new = self.probe(), f"{self.random.getrandbits(48):012x}"
        worker = self.host.site / "worker.js"
        worker.write_text(worker.read_text("utf-8").replace(old, new), "utf-8")
        assert self.phone.page.evaluate(UPDATE) == "installed"
        self.phone.close_and_reopen()
        self.phone.open("/")
        assert self.probe() == new

    def check(self):
        self.phone.open("/history")
        expect(self.phone.page.locator("#evenings a")).to_have_count(len(self.matches))
        for address, totals in self.matches.items():
            line = " · ".join(f"{name} {total}" for name, total in totals.items())
            listed = self.phone.page.locator(f'#evenings a[href$="{address}"]')
            expect(listed).to_contain_text(re.compile(rf"{line}\b"))


def test_no_mishap_puts_a_match_out_of_reach(chromium, driver, tmp_path):
    referee("pocket", site := tmp_path / "site")
    (site / "worker.js").write_bytes(PROBE.encode() + (site / "worker.js").read_bytes())
    with Host(site) as host:
        phone = Pocket(Profile(driver, tmp_path / "profile"), host)
        try:
            # This phone has never opened the app, and comes by a friend's link.
            phone.page.goto(host.url + VERDICT, wait_until="commit")
            expect(phone.page.get_by_text("Legal capture")).to_be_visible(timeout=PATIENCE)
            shared = phone.page.get_attribute("#result [data-share]", "href")
            assert shared.startswith(host.url + VERDICT.partition("?")[0])

            evening = Evening(phone, host, Random(SEED))
            evening.begin()
            phone.tap("#share")
            expect(phone.page.locator("#app svg")).to_be_visible()
            expect(phone.page.locator("#app a")).to_have_attribute("href", host.url + "/")
            evening.check()

            mishaps = [evening.stop_the_worker, evening.restart, evening.lose_the_caches]
            mishaps += [evening.clock_back, evening.clock_on, evening.update]
            for mishap in evening.random.sample(mishaps, len(mishaps)):
                for step in (evening.score, mishap):
                    print(step.__name__)  # shown if it fails
                    step()
                    evening.check()
            evening.score()
            evening.check()
        finally:
            phone.context.close()
    assert phone.faults == []
