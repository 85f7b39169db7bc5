"""A score form supplies no answer that the player did not give."""

from random import Random

import pytest
from playwright.sync_api import expect

PILES = {"guardia": "7d Ac Rs 3b 5d Fc", "scopa": "7d 7c 6s Ab 2d", "briscola": "Ad 3c Rs"}


@pytest.mark.parametrize("game", PILES)
@pytest.mark.parametrize("seed", range(3))
def test_a_pile_in_any_order_of_taps_gives_the_score_of_the_api(phone, server, game, seed):
    key, side = server.match(game, ["Marco", "Giulia"], target=999)["key"], seed % 2
    taps = [f'.deck [value="{card}"]' for card in PILES[game].split()]
    Random(seed).shuffle(taps)
    taps.insert((0, 2, len(taps))[seed], f"[name=side][value='{side}']")
    phone.open(f"/m/{key}/score?way=cards")
    expect(phone.page.locator("[name=side]:checked")).to_have_count(0)
    phone.tap(*taps)
    right = server.api(f"/{game}/score?side={side}&pile={PILES[game].replace(' ', ',')}")[1]
    figures = right.get("card_points") or right["points"]
    phone.sees("Marco {} · Giulia {}".format(*figures), "#save")
    phone.save()
    phone.sees_totals(*right["points"])


@pytest.mark.parametrize(
    ("game", "query", "lacking"),
    [
        ("guardia", "way=cards&pile=7d+Ac", "Whose pile?"),
        ("briscola", "way=counts&card_points=70", "Whose pile?"),
        ("scopa", "way=counts&cards=0&denari=0&settebello=0&primiera=0", "Napola"),
        ("scopa", "way=counts&cards=0&denari=0&settebello=0&primiera=0&napola_to=0", "the napola"),
    ],
)
def test_nothing_is_saved_until_the_question_is_answered(phone, server, game, query, lacking):
    key = server.match(game, **{"napola": True} if game == "scopa" else {})["key"]
    phone.open(f"/m/{key}/score?no_defaults=true&{query}")
    phone.tap("#save")
    phone.sees(lacking, "#alert")
    assert server.api(f"/matches/{key}")[1]["rounds"] == []


@pytest.mark.parametrize(
    ("points", "warning", "taps"),
    [
        ((4, 40), "No deal hands out 44", 1),
        ((40, 7), "No deal hands out 47", 2),  # the 7 may still become 70
        ((81, 0), "noted for Bea is worth 5", 1),
        ((40, 46), "", 1),
    ],
)
def test_totals_warn_before_they_are_saved(phone, server, points, warning, taps):
    key = server.match()["key"]
    server.api(f"/matches/{key}/entries", {"id": "1", "type": "mark", "scopa": 1})
    phone.open(f"/m/{key}/score")
    phone.type_points(*points)
    if taps == 2:
        phone.tap("#save")
    phone.sees("Save anyway" if warning else "Save: Ada 40", "#save")
    phone.sees(warning, "#result")
    assert server.api(f"/matches/{key}")[1]["rounds"] == []
    phone.save()
    phone.sees_totals(*points)
    expect(phone.page.get_by_text("Count again")).to_have_count(0)


def test_a_draft_says_when_the_scoreboard_has_noted_more(phone, server):
    key = server.match()["key"]
    phone.open(f"/m/{key}/score")
    phone.tap("[data-step='1']", "[data-step='1']", ".back")
    server.api(f"/matches/{key}/entries", {"id": "1", "type": "mark", "scope": "3,0"})
    phone.tap("#score")
    phone.sees("Scope, Ada: the scoreboard has 3, and this form has 2", "#docked")
    phone.tap("[data-step='1']")
    expect(phone.page.locator(".below")).to_have_count(0)
