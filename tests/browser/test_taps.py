"""A real touch just above the bottom bar reaches its control."""

import pytest
from playwright.sync_api import expect

TO_THE_EDGE = """([selector, gap]) => {
  document.querySelector(".work").style.padding = "640px 10px";
  const control = document.querySelector(selector);
  const bar = () => document.querySelector(".dock").getBoundingClientRect().top;
  scrollBy(0, control.getBoundingClientRect().bottom - bar() + gap);
  const { right, width, top, height } = control.getBoundingClientRect();
  return [right - width / 4, top + height / 2];
}"""


@pytest.mark.parametrize("gap", [0, 30])
@pytest.mark.parametrize(
    ("page", "control", "then"),
    [
        ("/other/new", "label:has([name=lowest_wins])", "[name=lowest_wins]:checked"),
        ("/other/new", "#about summary", "#about[open]"),
        ("/other/new", "label:has([name=title])", "[name=title]:focus"),
        (
            "/m/KEY/settings",
            "label:has([name=dealer][value='1'])",
            "[name=dealer][value='1']:checked",
        ),
        ("/m/KEY/settings", "[data-end-at][value='351']", "[data-end-at][value='351']:focus"),
        ("/m/KEY/score?way=counts", "label:has([name=kings][value='3'])", "[name=kings]:checked"),
        ("/m/KEY/score?way=counts", "label:has([name=cards][value='1'])", "[name=cards]:checked"),
        ("/m/KEY/score?way=counts", "label:has([name=side][value='1'])", "[name=side]:checked"),
        ("/m/KEY/score?way=counts", "[data-step='1']", "[data-step='1']:focus"),
    ],
)
def test_a_touch_at_the_edge_of_the_bar(phone, server, page, control, then, gap):
    phone.open(page.replace("KEY", server.match()["key"]))
    phone._ready("main")
    phone.page.evaluate("localStorage.clumsy = 1")
    phone.page.touchscreen.tap(*phone.page.evaluate(TO_THE_EDGE, [control, gap]))
    expect(phone.page.locator(then)).to_have_count(1, timeout=3000)


@pytest.mark.parametrize(
    ("painted", "tapped_before", "noted"), [(False, True, 0), (True, True, 1), (False, False, 1)]
)
def test_a_second_tap_ahead_of_the_first_paint_is_ignored(
    phone, server, painted, tapped_before, noted
):
    key = server.match("scopa")["key"]
    phone.open(f"/m/{key}")
    phone._ready("#scopa-0")
    phone.page.evaluate(
        """([painted, before]) => {
          const time = performance.timeOrigin + (before ? -50 : 50);
          Object.assign(localStorage, { clumsy: 1, tapped: JSON.stringify([time, 180, 610]) });
          Date.now = () => time + 100;
          performance.getEntriesByType = () => (painted ? [{ startTime: 0 }] : []);
        }""",
        [painted, tapped_before],
    )
    phone.tap("#scopa-0")
    phone.page.evaluate("localStorage.removeItem('clumsy')")
    phone.tap("#scopa-1")
    phone.sees("1", "#scopa-1")
    assert server.api(f"/matches/{key}")[1]["marks"]["scope"] == [noted, 1]
