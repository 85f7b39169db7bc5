import re

import pytest
from playwright.sync_api import expect

from tests.support import DIRECT


@pytest.fixture(params=["no JavaScript", "too old"])
def plain_phone(request, new_phone):
    if request.param == "no JavaScript":
        return new_phone(java_script_enabled=False)

    def unreadable(route):
        css = DIRECT.open(route.request.url.replace("table.test", "127.0.0.1")).read().decode()
        route.fulfill(body=re.sub(r"(?<=:)(has|is)\b|dvh", "unknown", css), content_type="text/css")

    phone = new_phone()
    phone.context.add_init_script("CSS.supports = () => false")
    phone.context.route("**/*.css", unreadable)
    return phone


def test_everything_can_be_done_with_the_plain_forms(plain_phone):
    phone = plain_phone
    phone.start("guardia", "Ada", "Bea")
    phone.tap("#check")
    for name, cards in {"guard": "20", "play": "fante di coppe", "table": "3d 4b 5s"}.items():
        phone.page.fill(f"[name={name}]", cards)
    phone.tap("text=Show the verdict")
    phone.sees("The Fante takes 3 cards")

    phone.tap(".back", "#score")
    phone.page.fill("[name=pile]", "settebello, asso di stelle")
    phone.choose(side=0)
    phone.tap("#save")
    phone.sees("“asso di stelle” is not a card", "#alert")
    expect(phone.page.locator("[name=pile]")).to_have_value("settebello, asso di stelle")
    phone.page.fill("[name=pile]", "settebello, asso di coppe")
    phone.tap("text=Show the score")
    phone.sees("11 · Bea 70", "#save")
    phone.save()
    phone.sees_totals(11, 70)

    phone.tap("#score")
    phone.choose(way="points")
    expect(phone.page.locator("[name=way]:checked")).to_have_css("opacity", "1")
    for side, points in enumerate(("40", "41")):
        phone.page.locator("[name=points]").nth(side).fill(points)
    phone.save()
    phone.sees_totals(51, 111)
    phone.tap("#undo")
    phone.sees_totals(11, 70)

    phone.tap("#follow")
    phone.page.fill("[name=guard]", "2d 3c")
    phone.page.fill("[name=table]", "3d 4b")
    phone.tap("#save", "#key-Ac", "[name=take][value='4b']", "#save", "#key-4s")
    phone.sees("Scopa!")
