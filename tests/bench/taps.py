"""How soon a tap is answered, on a slow phone."""

from itertools import chain
from statistics import median
from time import monotonic, sleep

from playwright.sync_api import sync_playwright

from tests.bench.timing import serving
from tests.browser.phone import Phone, launch
from tests.tour import HAND

AIM, RUNS = 100, 7
# Milliseconds on the glass: as in Chromium's own synthetic tap, and with no head start at all.
PRESSES = 50, 0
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
BARE_PAGE = """() => {
  document.head.innerHTML = '<meta name="viewport" content="width=device-width">';
  document.body.innerHTML = '<p class="deck"><button value="2d">2</button><p id="result">';
  document.querySelector("button").onclick = async () =>
    document.querySelector("#result").append(await (await fetch("/empty")).text(), "2");
}"""


def taps(phone, selectors, press):
    """Bare touches and pauses: the driver's own checks would compete for the slowed CPU."""
    page, times = phone.page, []
    sleep(1)  # a new browser profile is still starting its processes
    phone.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    for selector in selectors:
        point = phone.middle_of(selector)
        page.evaluate(STOPWATCH, "#result")
        sleep(0.3)
        if press:
            lift = monotonic() + press / 1000
            with phone.pressing(point):
                sleep(max(0, lift - monotonic()))
        else:
            page.touchscreen.tap(**point)
        sleep(0.3)
        times.append(page.evaluate("painted"))
    return times


def keys(cards):
    return [f".deck [value='{card}']" for card in cards.split()]


def screens(server):
    """A name, an address, and taps that each change its verdict. The first tap is a cold one."""
    guardia, scopa, hands = (
        f"/m/{server.match(game)['key']}" for game in ("guardia", "scopa", "fourcolour")
    )
    counts = "denari=6&aces=2&kings=2&knights=2&knaves=2&cards=0&settebello=0&primiera=0"
    return [
        (
            "Guardia play",
            "/guardia/check?guard=Rd+Rc&play=6c",
            [*keys("3d 4b 5s 2d"), "[data-zone=table] .card", "[name=briscola]", *keys("4b")],
        ),
        ("Scopa play", f"{scopa}/ask/check?play=7c", keys("3d 4b 5s 2c 3d 7d")),
        (
            "Guardia by cards",
            f"{guardia}/score?way=cards&pile=7d+Ac+Rs+3b+5c+6s",
            keys("Ad Rb Cc 3s Rb"),
        ),
        (
            "Guardia by counts",
            f"{guardia}/score?way=counts&{counts}",
            ["[name=denari][value='3']", "[data-step='1']", "[name=aces][value='4']"],
        ),
        ("Four Colours hand", f"{hands}/score?way=cards&closer=0&{HAND[:-3]}", keys("wC wC gH")),
    ]


def summary(runs):
    """A tap's time is its median over the runs, which leaves out the machine's busy moments."""
    each, every = [median(times) for times in zip(*runs, strict=True)], [*chain(*runs)]
    late = f"{sum(time > AIM for time in every)}/{len(every)} late, to {max(every):.0f}"
    return f"{median(each):.0f} ms, slowest {max(each):.0f}; {late}"


def figures():
    with serving() as server, serving("tests.bench.empty") as empty, sync_playwright() as driver:
        browser = launch(driver)
        for press in PRESSES:
            runs, bare = {}, []
            for _ in range(RUNS):
                for name, path, selectors in screens(server):
                    phone = Phone(browser, server)
                    phone.open(path)
                    runs.setdefault(name, []).append(taps(phone, selectors, press))
                    phone.context.close()
                phone = Phone(browser, empty)
                phone.open("/empty")
                phone.page.evaluate(BARE_PAGE)
                bare.append(taps(phone, keys("2d " * 6), press))
                phone.context.close()
            for name, times in runs.items():
                yield (
                    f"Tap of {press} ms to verdict, CPU 4×: {name}",
                    summary(times),
                    f"bare page {summary(bare)}",
                )
