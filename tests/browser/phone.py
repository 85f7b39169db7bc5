"""A phone at the table: 360 x 640, touch, and plain HTTP on an origin that is not secure."""

import re
import shutil
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from playwright.sync_api import expect

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--host-resolver-rules=MAP table.test 127.0.0.1",
]
MIDDLE = """(selector) => {
  const shown = [...document.querySelectorAll(selector)].find((part) => part.offsetParent);
  const { x, y, width, height } = shown.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}"""
IN_REACH = """(control) => {
  const { x, y, width, height } = control.getBoundingClientRect();
  const redrawn = !control.isConnected; // by a verdict that has just come
  return redrawn || control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""

# A script taps faster than any finger, so its taps are never double unless it says so.
DELIBERATE = """addEventListener("pointerdown", () => {
  if (!localStorage.clumsy) localStorage.removeItem("tapped");
}, true)"""

expect.set_options(timeout=15_000)


def executable(playwright):
    on_path = map(
        shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    )
    return next(filter(None, on_path), playwright.chromium.executable_path)


def launch(playwright):
    if Path(path := executable(playwright)).exists():
        return playwright.chromium.launch(executable_path=path, args=FLAGS)
    return None


class Phone:
    def __init__(self, browser, server, host="table.test", size=(360, 640), **options):
        self.origin = f"http://{host}:{server.port}"
        viewport = dict(zip(("width", "height"), size, strict=True))
        self.context = browser.new_context(
            viewport=viewport, has_touch=True, is_mobile=True, **{"locale": "en-GB", **options}
        )
        self.context.add_init_script(DELIBERATE)
        self.page = self.context.new_page()
        self.faults, self._gestures = [], None
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self._note_blocked_content)

    def _note_blocked_content(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def open(self, path):
        self.page.goto(self.origin + path)

    def _ready(self, selector):
        target = self._control(selector)
        target.wait_for()
        return target

    def _control(self, selector):
        return self.page.locator(
            f"html:is(.ready, :not(.scripted)) body:not(.leaving) >> {selector} >> visible=true"
        ).first

    def tap(self, *selectors):
        for selector in selectors:
            if self._gestures is not None:
                if not self._ready(selector).evaluate(IN_REACH):
                    self._gestures.append(f"scroll to {selector}")
                self._gestures.append(selector)
            self._control(selector).tap()

    @cached_property
    def devtools(self):
        return self.context.new_cdp_session(self.page)

    def middle_of(self, selector):
        return self.page.evaluate(MIDDLE, selector)

    def double_tap(self, selector, between):
        """The second tap lands on the same spot, once `between` has seen the screen change."""
        box = self._ready(selector).bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.clock.set_fixed_time(1_800_000_000)
        self.page.evaluate("localStorage.clumsy = 1")
        self.page.touchscreen.tap(*spot)
        between()
        self._ready("main")
        self.page.clock.set_fixed_time(1_800_000_000.45)
        self.page.touchscreen.tap(*spot)
        self.page.evaluate("localStorage.removeItem('clumsy')")

    def save(self):
        self.tap("#save")
        self._ready("#board")

    def tap_in_sight(self, selector):
        """One tap, with no menu to open and no scrolling first."""
        assert self._ready(selector).evaluate(IN_REACH), f"{selector} is out of sight"
        self.tap(selector)

    def start(self, game, *names):
        self.open("/")
        self.tap(f"#{game} [href$=new]")
        self.seat(*names)
        self.tap("#start")

    def seat(self, *names):
        """Whoever is at the table gets up, and these sit down."""
        self._ready("#name")
        seated = self.page.locator("#line-up [name=players]")
        for left in reversed(range(seated.count())):
            self.tap("#seat-0", "#gets-up")
            expect(seated).to_have_count(left)
        for count, name in enumerate(names, 1):
            self._ready("#name").fill(name)
            self.tap("#add")
            expect(seated).to_have_count(count)

    def cards(self, cards):
        self.tap(*(f'.deck [value="{card}"]' for card in cards.split()))

    def turn_to(self, zone):
        """By its name, since a card may lie in its middle."""
        self._ready(f"[data-zone={zone}] .zone-name").tap(position={"x": 12, "y": 8})

    def play(self, card, on):
        """In Check a play, after the guard: the cards on the table, then the card played."""
        self.cards(on)
        self.tap("#to-play")
        self.cards(card)

    def choose(self, **choices):
        self.tap(*(f'[name={name}][value="{value}"]' for name, value in choices.items()))

    def type_points(self, *points):
        self.choose(way="points")
        for number in points:
            self.tap(*(f'.keypad [value="{key}"]' for key in [*str(number), "next"]))

    def sees(self, text, where="main"):
        expect(self.page.locator(where)).to_contain_text(text)

    def prefer(self, name, value):
        self.tap(".menu summary", "#preferences", f"[href*='/{name}/{value}']")

    def sees_totals(self, *totals):
        shown = [re.compile(rf"^\+?{str(total).replace('-', '−')}$") for total in totals]
        expect(self.page.locator(".total")).to_have_text(shown)

    @contextmanager
    def within(self, budget):
        """A control that must be scrolled to costs a gesture more than its tap."""
        self._gestures = []
        yield
        gestures, self._gestures = self._gestures, None
        assert len(gestures) <= budget, gestures

    def is_above_the_dock(self, selector):
        box, dock = (self.page.locator(part).bounding_box() for part in (selector, ".dock"))
        return box["y"] + box["height"] <= dock["y"]

    def fits_without_scrolling(self, selector):
        return self.page.evaluate("scrollY") == 0 and self.is_above_the_dock(selector)
