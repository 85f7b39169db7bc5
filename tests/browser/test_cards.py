import re

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    ("page", "keys", "corners"),
    [
        ("guardia/check", "234567FCRA", ["11", "8"]),
        ("scopa/check", "A234567FCR", ["1", "8"]),
        ("briscola/trick", "A234567FCR", ["A", "F"]),
    ],
)
def test_cards_show_what_the_game_adds_up(phone, page, keys, corners):
    phone.open(f"/{page}")
    expect(phone.page.locator(".deck .d")).to_have_text(list(keys))
    phone.cards("Ad Fc")
    expect(phone.page.locator("[data-zone] .card")).to_have_text(corners)


def test_french_suits_change_pictures_and_words_but_not_the_api(phone):
    question = "guardia/check?guard=4&play=Cb&table=Rs&take=Rs"
    phone.open(f"/{question}")
    phone.prefer("suits", "french")
    phone.sees("the King of spades", "#result")
    expect(phone.page.locator(".deck .c")).to_have_text(list("234567JQKA"))
    for picture in "[data-zone=table] .card", ".suit":
        first = phone.page.locator(picture).first
        expect(first).to_have_css("background-image", re.compile("french"))
    expect(phone.page.get_by_role("radio", name="hearts")).to_have_count(1)
    answer = phone.page.evaluate("async (url) => (await fetch(url)).json()", f"/api/v1/{question}")
    assert "Re of spade" in answer["message"]
    phone.prefer("suits", "italian")
    phone.sees("the Re of spade", "#result")
