"""How soon a tap is answered, on a slow phone."""

from itertools import chain
from statistics import median
from time import sleep

from playwright.sync_api import sync_playwright

from tests.bench.timing import serving
from tests.browser.phone import Phone, launch
from tests.tour import HAND

AIM, RUNS = 100, 7
# From the lifted finger to the frame after the verdict has changed.
STOPWATCH = """(selector) => {
  window.painted = new Promise((done, fail) => {
    let touched;
    const changes = { childList: true, attributes: true, subtree: true };
    const patience = setTimeout(() => fail(new Error(`${selector} did not change`)), 5000);
    addEventListener("pointerup", (event) => (touched = event.timeStamp), { once: true });
    new MutationObserver((_, observer) => {
      observer.disconnect();
      clearTimeout(patience);
      requestAnimationFrame(() => setTimeout(() => done(performance.now() - touched)));
    }).observe(document.querySelector(selector), changes);
  });
}"""
PLACE = "(selector) => document.querySelector(selector).getBoundingClientRect().toJSON()"
BARE_PAGE = """() => {
  document.head.innerHTML = '<meta name="viewport" content="width=device-width">';
  document.body.innerHTML = '<p class="deck"><button value="2d">2</button><p id="result">';
  document.querySelector("button").onclick = async () =>
    document.querySelector("#result").append(await (await fetch("/empty")).text(), "2");
}"""


def taps(phone, cards):
    """Bare touches and pauses: the driver's own checks would compete for the slowed CPU."""
    page, times = phone.page, []
    sleep(1)  # a new browser profile is still starting its processes
    throttle = phone.context.new_cdp_session(page)
    throttle.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    for card in cards.split():
        key = page.evaluate(PLACE, f".deck [value='{card}']")
        page.evaluate(STOPWATCH, "#result")
        sleep(0.3)
        page.touchscreen.tap(key["x"] + 10, key["y"] + 10)
        sleep(0.3)
        times.append(page.evaluate("painted"))
    return times


def screens(server):
    """A name, an address, and cards that each change its verdict. The first tap is a cold one."""
    guardia, scopa, hands = (
        server.match(game)["key"] for game in ("guardia", "scopa", "fourcolour")
    )
    return [
        ("Guardia play", "/guardia/check?guard=Rd+Rc&play=6c", "3d 4b 5s 2d 2c 3s 4b 2d"),
        ("Scopa play", f"/m/{scopa}/ask/check?play=7c", "3d 4b 5s 2c 3d 7d"),
        ("Guardia score", f"/m/{guardia}/score?way=cards&pile=7d+Ac+Rs+3b+5c+6s", "Ad Rb Cc 3s Rb"),
        ("Four Colours hand", f"/m/{hands}/score?way=cards&closer=0&{HAND[:-3]}", "wC wC gH"),
    ]


def summary(runs):
    """A tap's time is its median over the runs, which leaves out the machine's busy moments."""
    each, every = [median(times) for times in zip(*runs, strict=True)], [*chain(*runs)]
    late = f"{sum(time > AIM for time in every)}/{len(every)} late, to {max(every):.0f}"
    return f"{median(each):.0f} ms, slowest {max(each):.0f}; {late}"


def figures():
    with serving() as server, serving("tests.bench.empty") as empty, sync_playwright() as driver:
        browser, runs, bare = launch(driver), {}, []
        for _ in range(RUNS):
            for name, path, cards in screens(server):
                phone = Phone(browser, server)
                phone.open(path)
                runs.setdefault(name, []).append(taps(phone, cards))
                phone.context.close()
            phone = Phone(browser, empty)
            phone.open("/empty")
            phone.page.evaluate(BARE_PAGE)
            bare.append(taps(phone, "2d " * 6))
            phone.context.close()
        for name, times in runs.items():
            yield (
                f"Tap to verdict, CPU slowed 4×: {name}",
                summary(times),
                f"bare page {summary(bare)}",
            )
