import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.tour import served_screens


@pytest.mark.parametrize(
    ("locale", "scheme", "size"),
    [("it-IT", "light", (320, 568)), ("en-GB", "dark", (640, 360)), ("it-IT", "dark", (1280, 800))],
)
def test_every_screen_is_accessible_and_fits_its_width(new_phone, server, locale, scheme, size):
    phone, faults = new_phone(locale=locale, color_scheme=scheme, size=size), []
    for screen in served_screens(server):
        phone.open(screen)
        for violation in Axe().run(phone.page).response["violations"]:
            faults.append((screen, violation["id"], violation["nodes"][0]["html"]))
        if phone.page.evaluate("document.documentElement.scrollWidth") > size[0]:
            faults.append((screen, "too wide"))
    assert faults == []


def test_everything_can_be_done_without_javascript(new_phone):
    phone = new_phone(java_script_enabled=False)
    phone.start("guardia", "Ada", "Bea")
    phone.tap("#check")
    for name, cards in {"guard": "20", "play": "fante di coppe", "table": "3d 4b 5s"}.items():
        phone.page.fill(f"[name={name}]", cards)
    phone.tap("text=Show the verdict")
    phone.sees("It can take the whole table")

    phone.tap(".back", "#score")
    phone.page.fill("[name=pile]", "settebello, asso di cuori")
    phone.tap("#save")
    phone.sees("“asso di cuori” is not a card", "#alert")
    expect(phone.page.locator("[name=pile]")).to_have_value("settebello, asso di cuori")
    phone.page.fill("[name=pile]", "settebello, asso di coppe")
    phone.tap("text=Show the score")
    phone.sees("11 · 70", "#save")
    phone.tap("#save")
    phone.sees_totals(11, 70)

    phone.tap("#score")
    phone.choose(way="points")
    for side, points in enumerate(("40", "41")):
        phone.page.locator("[name=points]").nth(side).fill(points)
    phone.tap("#save")
    phone.sees_totals(51, 111)
    phone.tap("#undo")
    phone.sees_totals(11, 70)

    phone.tap("#follow")
    phone.page.fill("[name=guard]", "2d 3c")
    phone.page.fill("[name=table]", "3d 4b")
    phone.tap("#save", "#key-Ac", "[name=take][value='4b']", "#save", "#key-4s")
    phone.sees("Scopa!")


def test_the_referee_works_by_keyboard_and_announces_its_verdict(phone):
    phone.open("/guardia/check?guard=Rd+Rc&table=6d")
    phone.page.focus("[data-zone=play] .zone-name")
    phone.page.keyboard.press("Enter")
    for _ in range(60):
        phone.page.keyboard.press("Tab")
        if phone.page.evaluate("document.activeElement.ariaLabel") == "6 of coppe":
            break
    phone.page.keyboard.press("Space")
    phone.sees("must do so", "#result[role=status]")
    phone.page.focus("[data-zone=table] .card")
    phone.page.keyboard.press("Enter")
    phone.sees("Scopa", "#result[role=status]")
    expect(phone.page.locator("[data-zone=table] .card")).to_be_focused()
