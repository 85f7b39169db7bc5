import pytest
from playwright.sync_api import expect

from tests.tour import served_screens


@pytest.fixture(scope="module")
def screens(shared_server):
    return served_screens(shared_server)


LARGE_TEXT = """() => {
  document.documentElement.style.fontSize = "200%";
  const faults = [], range = new Range(), texts = document.createTreeWalker(document.body, 4);
  while (texts.nextNode()) {
    const text = texts.currentNode, part = text.parentElement;
    if (!text.data.trim() || !part.offsetParent) continue;
    if (part.closest(".unseen, .card, details:not([open])")) continue;
    range.selectNode(text);
    const ink = range.getBoundingClientRect();
    const box = part.closest(".zone-name span, label, .button, td, th, .row > *, main, header");
    const { left, right, top, bottom } = box.getBoundingClientRect();
    const spills = Math.max(left - ink.left, ink.right - right) > 2;
    if (spills || Math.max(top - ink.top, ink.bottom - bottom) > 6) faults.push(text.data.trim());
  }
  if (document.documentElement.scrollWidth > 360) faults.push("too wide");
  scrollTo(0, 0);
  const dock = document.querySelector(".dock")?.getBoundingClientRect();
  const covers = dock?.bottom < 641 && document.documentElement.scrollHeight > 640;
  if (covers && dock.top < 280) faults.push("no room above the dock");
  return faults;
}"""


def test_the_referee_works_by_keyboard_and_announces_its_verdict(phone):
    phone.open("/guardia/check?guard=Rd+Rc&table=6d")
    phone.page.focus("[data-zone=play] .zone-name")
    phone.page.keyboard.press("Enter")
    for _ in range(60):
        phone.page.keyboard.press("Tab")
        if phone.page.evaluate("document.activeElement.ariaLabel") == "6 of coppe":
            break
    phone.page.keyboard.press("Space")
    phone.sees("The 6 makes a scopa", "#result[role=status]")
    phone.page.focus("[data-zone=table] .card")
    phone.page.keyboard.press("Enter")
    phone.sees("must do so", "#result[role=status]")
    expect(phone.page.locator("[data-zone=table] .card")).to_be_focused()


def test_every_screen_holds_at_twice_the_text_size(new_phone, screens):
    phone, faults = new_phone(locale="it-IT"), {}
    for screen in screens:
        phone.open(screen)
        if found := phone.page.evaluate(LARGE_TEXT):
            faults[screen] = found
    assert not faults, "\n".join(map(str, faults.items()))
    expect(phone.page.locator("body")).to_have_css("font-size", "32px")
