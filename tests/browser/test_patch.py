"""A verdict is swapped in tap by tap. It must end up as the server would send it whole."""

from random import Random

import pytest

from referee.rules.cards import DECK
from tests.tour import HAND

SAME_AS_SERVED = """async () => {
  const served = new DOMParser().parseFromString(await (await fetch(location)).text(), "text/html");
  return ["result", "note", "save-note"].every((id) =>
    document.getElementById(id)?.isEqualNode(served.getElementById(id)) ?? true);
}"""


@pytest.mark.parametrize(
    ("screen", "cards"),
    [
        ("/guardia/check?guard=Rd+Rc", Random(1).choices(DECK[:12], k=10)),
        ("/guardia/score?way=cards", Random(2).choices(DECK, k=10)),
        (f"/fourcolour/score?way=cards&{HAND[:-3]}", ["wC", "rE", "wC", "gH"]),
    ],
)
def test_a_swapped_verdict_equals_the_served_one(phone, screen, cards):
    phone.open(screen)
    for card in cards:
        before = phone.page.url
        with phone.page.expect_response(lambda response: "x-fragment" in response.request.headers):
            phone.page.locator(f".deck [value='{card}']").dispatch_event("click")
        phone.page.wait_for_url(lambda url, before=before: url != before)
        assert any(phone.page.evaluate(SAME_AS_SERVED) for _ in range(50)), phone.page.url
