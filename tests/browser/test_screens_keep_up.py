"""What is on the screen is current, and a tap lands on what the player saw."""

import pytest
from playwright.sync_api import expect

from tests.browser.phone import IN_REACH
from tests.tour import HAND

DEALT = {"type": "deal", "guard": "5d 5c", "table": "3d 4b"}


def match_with(server, *entries, **setup):
    key = server.match(**setup)["key"]
    for number, entry in enumerate(entries):
        assert server.api(f"/matches/{key}/entries", {"id": number, **entry})[0] == 201
    return key


def points(*numbers):
    return {"type": "points", "points": numbers}


def value(phone, name):
    return expect(phone.page.locator(f"[name={name}]").first)


def test_another_phones_move_closes_the_capture_screen(phone, server):
    key = match_with(server, DEALT, {"type": "play", "play": "2d"})
    phone.open(f"/m/{key}/follow")
    phone.tap("#key-Ac")
    phone.sees("Record the play")
    server.api(f"/matches/{key}/entries", {"id": "other", "type": "play", "play": "2s"})
    phone.sees("The match has changed meanwhile")
    phone.sees("Ada lays down the 2 of spade", "#story")
    assert phone._ready("#story").evaluate(IN_REACH)


def test_the_sheet_the_home_page_and_a_deleted_match_keep_up(new_phone, server):
    key, (sheet, home) = match_with(server, points(40, 41)), (new_phone(), new_phone())
    home.open(f"/m/{key}")
    home.tap(".back")
    sheet.open(f"/m/{key}/round/1")
    amend = {"id": "x", "type": "amend", "round": 1, "with": points(30, 51)}
    server.api(f"/matches/{key}/entries", amend)
    for phone in (sheet, home):
        phone.sees("Ada 30 · Bea 51")
    home.open(f"/m/{key}")
    home.tap(".menu summary", "text=Delete the match")
    sheet.sees("may have been deleted")
    home.tap("text=Undo")
    sheet.sees("Ada 30 · Bea 51")


def test_a_double_tap_enters_nothing_on_the_next_screen(phone, server):
    key = match_with(server, points(40, 41), DEALT)
    phone.open(f"/m/{key}")
    phone.double_tap("#score", lambda: phone.sees("Deal 2", "h1"))
    value(phone, "pile").to_have_value("")
    phone.open(f"/m/{key}/round/1")
    phone.double_tap("#amend", lambda: phone.sees("Totals"))
    value(phone, "points").to_have_value("40")
    phone.open(f"/m/{key}/follow")
    phone.double_tap("#key-2d", lambda: phone.sees("lays down"))
    phone.tap("#key-2s")
    phone.sees("Bea lays down the 2 of spade")


@pytest.mark.parametrize("bonus", ["rK", "yS", "gH", "wE"])
def test_a_double_tap_on_the_bonus_card_ticks_and_saves_nothing(phone, server, bonus):
    key = match_with(server, game="fourcolour")
    phone.open(f"/m/{key}/score?way=cards&closer=0&{HAND}&winning=wC")
    deck = phone.page.locator(".deck")
    phone.double_tap(f".deck [value={bonus}]", lambda: expect(deck).to_be_hidden())
    value(phone, "bonus").to_have_value(bonus)
    value(phone, "dealt").not_to_be_checked()
    assert server.api(f"/matches/{key}")[1]["version"] == 0


def test_a_verdict_that_comes_while_save_is_pressed_costs_no_tap(phone, server):
    page, held = phone.page, []
    page.clock.install(time=1_800_000_000)
    phone.open(f"/m/{match_with(server)}/score")
    phone.cards("7d")
    phone.choose(side=0)
    phone.sees("·", "#save")
    page.clock.pause_at(1_800_000_600)  # however slow the machine, the press is a short one
    page.route("**/score?*", lambda route: held.append(route), times=1)
    phone.cards("Ac")
    page.mouse.move(**phone.middle_of("#save"))
    page.mouse.down()
    with page.expect_request_finished(lambda request: "/score?" in request.url):
        held[0].continue_()
    page.evaluate("async () => (await fetch(location)).text()")  # time for a redraw, if one came
    page.mouse.up()
    phone.sees_totals(11, 70)


def test_a_dimmed_key_takes_no_card_away(phone):
    phone.open("/fourcolour/score?meld=rR+rR+rR+rR")
    phone.tap("[data-zone=bonus] .zone-name")
    phone.cards("rR")
    phone.sees("All four of that card", "#alert")
    value(phone, "meld").to_have_value("rR rR rR rR")


def test_fewer_players_ask_again_for_the_seat(phone):
    phone.open("/fourcolour/claim?card=rC&source=stock&seat=3&call_0=pong")
    phone.choose(players=2)
    phone.sees("Who discarded it", "#result")
    expect(phone.page.locator(".chip")).to_have_count(2)


def test_typing_a_target_clears_the_hands(phone):
    phone.open("/fourcolour/new?hands=3")
    phone.tap("#about summary")
    phone._ready("[name=target]").fill("100")
    phone.tap("#start")
    phone.sees("to 100", "h1")
    expect(phone.page.get_by_text("Hand 1 of")).to_have_count(0)


def test_back_from_the_rules_keeps_the_cards(phone):
    phone.open("/guardia/check")
    phone.cards("Rd Rc")
    phone.play("6c", on="3d")
    phone.tap("text=The rule", "header:has-text('rules') .back")
    phone.sees("6 + 3 = 9")


def test_names_that_begin_alike_are_told_apart(phone, server):
    players = ["Francesca", "Francesco", "Maria Antonietta Rossi"]
    key = match_with(server, points(1, 2, 3), game="scopa", players=players)
    clipped = """() => [...document.querySelectorAll("main :is(h2, th, label span)")]
        .filter((part) => part.scrollWidth > part.clientWidth + 1 && part.clientWidth)
        .map((part) => part.textContent)"""
    for page in ("", "/score?way=counts", "/round/1"):
        phone.open(f"/m/{key}{page}")
        assert phone.page.evaluate(clipped) == [], page


def test_an_error_is_in_sight_and_an_empty_pile_can_be_saved(phone, server):
    phone.open(f"/m/{match_with(server)}/score")
    phone.choose(way="counts", side=0, denari=0, aces=1, kings=1, knights=1, knaves=1, cards=1)
    phone.choose(settebello=0, primiera=1)
    assert phone._ready("text=without denari").evaluate(IN_REACH)
    phone.choose(way="cards", empty="true")
    phone.save()
    phone.sees_totals(0, 81)


def test_a_match_after_midnight_has_the_phones_own_date(new_phone, server):
    file = server.api(f"/matches/{match_with(server)}/export")[1]
    file["match"]["started"] = "2026-03-06T23:30:00.000000Z"
    phone = new_phone(timezone_id="Europe/Rome")
    phone.open(f"/m/{server.api('/matches/import', file)[1]['key']}")
    phone.open("/history")
    phone.sees("Saturday, Mar 7")


def test_another_amount_offers_the_names_as_they_are_now(phone, server):
    key = server.match("other", ["Ann", "Bob"], zero_sum=True)["key"]
    phone.open(f"/m/{key}/pay")
    phone.choose(payer="Ann", payee="Bob")
    phone.page.fill("[name=amount]", "4")
    renamed = {"id": "1", "type": "settings", "players": ["Anna", "Bob"]}
    assert server.api(f"/matches/{key}/entries", renamed)[0] == 201
    phone.choose(payer="Anna")
    phone.tap("#save")
    phone.sees("Anna paid Bob")
