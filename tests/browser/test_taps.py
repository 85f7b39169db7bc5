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
