"""How soon a tap is answered, on a slow phone."""

from statistics import median
from time import sleep

from playwright.sync_api import sync_playwright

from tests.bench.timing import serving
from tests.browser.phone import Phone, launch
from tests.tour import HAND

AIM, RUNS = 3, 3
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


def taps(phone, selectors):
    """Bare touches and pauses: the driver's own checks would compete for the slowed CPU."""
    page, times = phone.page, []
    sleep(0.5)  # a new browser profile is still starting its processes
    phone.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    for selector in selectors:
        point = phone.middle_of(selector)
        page.evaluate(STOPWATCH, "#result")
        sleep(0.2)
        page.touchscreen.tap(**point)
        sleep(0.2)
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
            "/guardia/check?guard=Rd+Rc&table=3d+4b+5s&play=2c&open=true",
            [*keys("6c Fb 7d Ab"), "[data-zone=table] .card", "[name=briscola]", *keys("Cs")],
        ),
        ("Guardia table", "/guardia/check?guard=Rd+Rc", keys("3d 4b 5s 2d 4b")),
        (
            "Scopa play",
            f"{scopa}/ask/check?table=3d+4b+5s&play=2c&open=true",
            keys("7c 3s Fb 6d Cc 4d"),
        ),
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
        (
            "Four Colours closing card",
            f"{hands}/score?way=cards&closer=0&{HAND[:-12]}+wA+wA+wA",
            [*keys("wC wC"), "[data-zone=hand] [value=wC]", *keys("gH")],
        ),
    ]


def figures():
    with serving() as server, serving("tests.bench.empty") as empty, sync_playwright() as driver:
        browser = launch(driver)
        times, bare = {}, []
        for _ in range(RUNS):
            for name, path, selectors in screens(server):
                phone = Phone(browser, server)
                phone.open(path)
                times.setdefault(name, []).extend(taps(phone, selectors))
                phone.context.close()
            phone = Phone(browser, empty)
            phone.open("/empty")
            phone.page.evaluate(BARE_PAGE)
            bare += taps(phone, keys("2d " * 6))
            phone.context.close()
        for name, each in times.items():
            yield (
                f"Median tap to verdict, CPU 4×: {name}",
                f"{median(each) / median(bare):.1f}× the bare page (aim {AIM}×)",
                f"{median(each):.0f} ms, bare page {median(bare):.0f} ms",
            )
