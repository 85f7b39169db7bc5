"""Scoring a Four Colours hand, paying, and adjusting."""

from random import Random
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.browser.layout import LONG_NAMES, faults
from tests.browser.test_fourcolour import lay
from tests.tour import HAND

CLOSING = "wA rR gK yH rS gH rR gA yS yR gH gE rR gS wK yC wC gH wA rR"
TABLE = ["rR rH rC", "yS gS wS"]
HELD = "rK gK gA gE gC gC gC wA wA yH yH wR wR rA rA"  # 10 points, but 8 if gC closed it


def scoreboard(phone, server, names=LONG_NAMES["vi-VN"], **more):
    key = server.match("fourcolour", names, endless=True, **more)["key"]
    phone.open(f"/m/{key}")
    return key


def groups(phone, zone="hand"):
    return phone.page.locator(f"[data-zone={zone}] .group")


def tap_all_in_sight(phone, **choices):
    for name, value in choices.items():
        phone.tap_in_sight(f"[name={name}][value='{value}']")


def test_five_score_a_hand_by_points_with_no_scrolling(phone, server):
    scoreboard(phone, server, rules={"four_doubles": True})
    with phone.within(6):
        phone.tap("#score")
        expect(phone.page.locator("[name=meld_points]:visible")).to_have_count(14)
        tap_all_in_sight(phone, closer=4, meld_points=14)
        phone.sees("How many bonus points?")
        tap_all_in_sight(phone, bonus_points=1)
        phone.sees("Does it have four identical cards?")
        tap_all_in_sight(phone, has_four="false")
        phone.sees("Closed with 14 + 1 bonus")
        assert phone.fits_without_scrolling("#result")
        phone.save()
    phone.sees_totals(-6, -6, -6, -6, 24)


def test_a_double_tap_on_the_last_card_is_not_the_bonus_card(phone):
    phone.open("/fourcolour/score?way=cards&meld=rR+rR+rR+rR/gH+gH+gH/yR+yH+yC")
    phone.turn_to("hand")
    phone.cards("wA gK rS gA yS gE gS wK wC wA")
    phone.double_tap(".deck [value=wC]", lambda: phone.sees("bonus card"))
    assert len(phone.page.input_value("[name=hand]").split()) == 11
    assert phone.page.input_value("[name=bonus]") == ""


def test_a_rare_total_takes_one_more_tap_and_stays_in_sight(phone, server):
    scoreboard(phone, server)
    with phone.within(6):
        phone.tap("#score")
        tap_all_in_sight(phone, closer=0, meld_points=" ")
        tap_all_in_sight(phone, meld_points=27, bonus_points=2)
        expect(phone.page.locator("[name=meld_points]:visible")).to_have_count(14)
        expect(phone.page.locator("[name=meld_points]:checked")).to_be_visible()
        phone.save()
    phone.sees_totals(80, -20, -20, -20, -20)


def test_the_likely_totals_follow_the_minimum(phone, server):
    scoreboard(phone, server, rules={"minimum": 15})
    phone.tap("#score")
    shown = [*map(str, range(12, 25)), "…"]
    expect(phone.page.locator("#meld-points label:visible")).to_have_text(shown)


def test_a_hand_with_nothing_on_the_table_is_scored_with_no_scrolling(phone, server):
    scoreboard(phone, server)
    with phone.within(33):
        phone.tap("#score")
        tap_all_in_sight(phone, way="cards", closer=2)
        phone.tap_in_sight("[data-zone=hand] .zone-name")
        phone.cards(CLOSING)
        phone.sees("18 meld points", "#result")
        assert phone.is_above_the_dock("#result")
        phone.cards("wC")
        phone.sees("Which card closed the hand?")
        phone.tap_in_sight("[data-zone=hand] [value=wC]")
        phone.cards("gH")
        phone.sees("+48", "#save")
        phone.tap_in_sight("#save")
    phone.sees_totals(-12, -12, 48, -12, -12)


@pytest.mark.parametrize("seed", range(6))
def test_the_same_cards_in_any_order_score_as_the_api_does(phone, server, seed):
    chance, winning = Random(seed), ("wA", "gC")[seed % 2]
    held, table = chance.sample(HELD.split(), 15), chance.sample(TABLE, 2)
    rest = held.copy()
    rest.remove(winning)
    asked = {"meld": TABLE, "hand": " ".join(rest), "winning": winning, "bonus": "yH"}
    each = server.api(f"/fourcolour/score?{urlencode(asked, doseq=True)}")[1]["each_pays"]
    scoreboard(phone, server, ["Ada", "Bea", "Cleo"])
    with phone.within(33):
        phone.tap("#score")
        phone.choose(way="cards", closer=1)
        lay(phone, *table)
        phone.tap("[data-zone=hand] .zone-name")
        if seed < 4:
            phone.cards(" ".join(held))
            phone.sees("Which card closed the hand?")
            expect(phone.page.locator(".deck")).to_be_hidden()
            phone.tap(f"[data-zone=hand] [value={winning}]")
        else:
            phone.cards(" ".join(rest))
            phone.tap(f".waits [value={winning}]")
        phone.sees("Closed", "#result")
        if "bonus card" in phone.page.inner_text("#result"):
            phone.cards("yH")
        phone.save()
    phone.sees_totals(-each, 2 * each, -each)


def test_the_answer_may_be_on_the_table_and_can_be_taken_back(phone):
    phone.open("/fourcolour/score?" + urlencode({"meld": "/".join(TABLE), "hand": HELD}))
    phone.tap("[data-zone=meld] [value=rH]")
    phone.sees("Closed with 10")
    phone.choose(no_bonus="true")
    phone.sees("each opponent pays the closer 1")
    phone.tap("[data-zone=winning] .card")
    phone.cards("rH")
    phone.sees("Which card closed the hand?")


def test_only_the_dealer_is_offered_the_cards_dealt(phone, server):
    key = scoreboard(phone, server, ["Ada", "Bea"])
    phone.open(f"/m/{key}/score?way=cards&closer=1&hand={CLOSING}+wC")
    phone.tap("#save")
    phone.sees("Which card closed the hand?", "#alert")
    expect(phone.page.locator("[name=dealt]")).to_be_hidden()
    phone.choose(closer=0, dealt="true")
    phone.cards("yA")
    phone.save()
    phone.sees_totals(9, -9)


@pytest.mark.parametrize("way", ["counts", "cards", "payments"])
def test_drawn_is_on_every_tab(phone, server, way):
    phone.open(f"/m/{scoreboard(phone, server)}/score?way={way}")
    phone.tap_in_sight("#drawn")
    phone.sees("nobody pays", "#save")


def test_cards_fall_into_melds_and_a_tap_takes_one_back(phone):
    phone.open("/fourcolour/score?meld=gH+gH+gH")
    phone.tap("[data-zone=hand] .zone-name")
    phone.cards("yR wA yH")
    expect(groups(phone)).to_have_text(["俥傌士Left over"])
    phone.cards("yC")
    expect(groups(phone)).to_have_text(["俥傌炮1", "士Left over"])
    expect(groups(phone, "meld")).to_have_text(["馬馬馬1"])
    expect(phone.page.locator(".work .card")).to_have_count(7)
    phone.tap("[data-zone=hand] [value=yH]")
    expect(phone.page.locator("[name=hand]")).to_have_value("yR wA yC")
    expect(groups(phone)).to_have_text(["俥炮士Left over"])
    phone.tap("[data-zone=meld] .card")
    expect(groups(phone, "meld")).to_have_count(0)


def test_a_drawn_hand_is_saved_and_reopens_as_drawn(new_phone, server):
    for scripts in True, False:
        phone = new_phone(java_script_enabled=scripts)
        key = scoreboard(phone, server)
        phone.tap("#score", "#drawn")
        phone.save()
        phone.sees("Score hand 2", "#score")
        phone.open(f"/m/{key}/score/1")
        expect(phone.page.locator("#drawn")).to_be_checked()


def test_a_rare_total_without_scripts(new_phone, server):
    phone = new_phone(java_script_enabled=False)
    scoreboard(phone, server, ["Ada", "Bea"])
    phone.tap("#score", "#other-totals")
    phone.choose(closer=1, meld_points=27, bonus_points=0)
    phone.save()
    phone.sees_totals(-18, 18)


@pytest.mark.parametrize("locale", ["it-IT", "vi-VN", "zh-TW"])
def test_long_names_stay_whole(new_phone, server, locale):
    phone, found, names = new_phone(locale=locale), {}, LONG_NAMES[locale]
    five = f"/m/{scoreboard(phone, server, names)}"
    crowd = [*names, *(f"{name[:20]} {letter}" for name in names for letter in "AB")][:12]
    twelve = server.match("other", crowd[:6])["key"]
    entry = {"id": 1, "type": "seats", "players": crowd[6:]}
    assert server.api(f"/matches/{twelve}/entries", entry)[1]["players"] == crowd
    for screen in (
        f"{five}/score?way=counts&closer=1&meld_points=14",
        f"{five}/score?way=cards&closer=1&{HAND}",
        f"{five}/score?way=payments&party=4&direction=pays&amount=5",
        f"{five}/ask/claim?card=rC&origin=discard-1&call_0=pong&call_2=chi&who=3",
        f"{five}/adjust?party=4",
        f"/m/{twelve}/adjust?party=1&direction=gets",
    ):
        phone.open(screen)
        phone._ready("main")
        for width, height in (320, 568), (360, 640), (640, 360):
            phone.page.set_viewport_size({"width": width, "height": height})
            if seen := faults(phone):
                found[screen, width] = seen
    assert found == {}
