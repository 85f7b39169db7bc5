import pytest
from playwright.sync_api import expect

from tests.tour import HAND


def lay(phone, *melds):
    for meld in melds:
        phone.cards(meld[:2])
        phone.tap_in_sight(f".shortcuts [value='{meld}']")


def test_four_players_win_dispute_close_short_and_draw(phone):
    phone.start("fourcolour", "Ada", "Bea", "Cleo", "Dino")

    with phone.within(33):
        phone.tap("#score")
        phone.choose(way="cards", closer=1)
        lay(phone, "rR rR rR rR", "gH gH gH", "yR yH yC")
        phone.tap("[data-zone=hand] .zone-name")
        phone.cards("wA gK rS gA yS gE gS wK wC wA")
        phone.sees("One card from closing")
        phone.tap(".waits [value=wC]")
        phone.cards("gH")
        phone.sees("each opponent pays Bea 8")
        phone.sees("Save: Bea +24", "#save")
        phone.save()
    phone.sees_totals(-8, 24, -8, -8)
    phone.sees("dealer", ".score.side-1")

    phone.tap("#check")
    phone.cards("rC")
    phone.choose(who=1, origin="discard-1")
    phone.choose(who=2, call_2="chi")
    phone.choose(who=0, call_0="pong")
    phone.sees("Ada gets it")
    expect(phone.page.locator(".chip em")).to_have_text(["Pong", "discarded", "Chi"])
    phone.choose(with_cards="true")
    expect(phone.page.locator("[name=origin][value=stock-0]")).to_be_visible()
    phone.cards("rC rH")
    phone.sees("Ada’s Pong is void")
    phone.choose(who=2)
    phone.cards("rR")
    phone.sees("Cards of Cleo: 1 so far", "#result .prompt")
    phone.cards("rH")
    phone.sees("Cleo gets it")
    phone.sees("Checked for Ada: 2 cards. Checked for Cleo: 2 cards.")
    expect(phone.page.locator("[data-zone^=cards_]:visible")).to_have_count(1)
    assert phone.is_above_the_dock("[data-zone=cards_2]")
    phone.tap(".back")

    with phone.within(6):
        phone.tap("#score")
        phone.choose(way="counts", closer=3, meld_points=8, bonus_points=2)
        phone.sees("Dino pays each opponent 3")
        phone.sees("The bonus helps to reach the minimum")
        phone.save()
    phone.sees_totals(-5, 27, -5, -17)
    phone.sees("dealer", ".score.side-1")

    phone.tap("#score")
    phone.choose(way="draw")
    phone.save()
    phone.sees("Score hand 4", "#score")
    phone.sees_totals(-5, 27, -5, -17)
    phone.sees("dealer", ".score.side-1")


def test_a_face_dims_after_four_copies_and_pictures_are_remembered(phone):
    phone.open("/fourcolour/score")
    phone.tap("[data-zone=hand] .zone-name")
    phone.cards("gS gS gS")
    expect(phone.page.locator(".deck .used")).to_have_count(0)
    phone.cards("gS")
    expect(phone.page.locator(".deck .used")).to_have_attribute("value", "gS")
    phone.prefer("faces", "western")
    expect(phone.page.locator("html")).to_have_attribute("data-faces", "western")
    phone.sees("4 of 21", "header")
    phone.open("/fourcolour/rules")
    expect(phone.page.locator("html")).to_have_attribute("data-faces", "western")


@pytest.mark.parametrize("size", [(320, 568), (360, 640), (640, 360)])
def test_the_pinned_header_covers_no_verdict_key_or_button(new_phone, server, size):
    phone = new_phone(locale="it-IT", size=size)
    phone.open(f"/m/{server.match('fourcolour')['key']}/score?way=cards&closer=0&{HAND[:-3]}")
    for card, verdict in ("wC", "Manca una carta"), ("wC", "Chiusa con 14"), ("gH", "3 di bonus"):
        phone.cards(card)
        phone.sees(verdict, "#result")
        header = phone.page.locator("header").bounding_box()
        assert header["y"] == 0
        for part in ".verdict", ".dock":
            assert phone.page.locator(part).bounding_box()["y"] >= header["height"], (verdict, part)


def test_five_play_without_an_end_under_a_preset_to_their_settlement(phone):
    phone.open("/fourcolour/new")
    phone.tap("#house summary", "[data-preset]:has-text('Taiwan')")
    phone.seat("Mai", "Lan", "Hoa", "Nam", "Tú")
    expect(phone.page.locator("[name=less_with_five]")).to_have_value("2")
    phone.tap("[data-preset]:has-text('Vietnam')")
    phone.tap("#start", "#score")
    phone.choose(way="counts", closer=1, meld_points=1)
    phone.sees("1 in melds: each opponent pays Lan 1")
    phone.save()

    phone.tap(".menu summary", "#adjust")
    phone.choose(party=0, direction="pays")
    phone.tap(*(f".keypad [value='{key}']" for key in ["9", "next", "1", "next", "1", "next", "1"]))
    phone.page.fill("[name=note]", "Misdeal")
    phone.sees("Mai −12, Lan +9")
    phone.tap("#save")
    phone.sees("Misdeal", "#rounds")
    phone.sees("dealer", ".score.side-1")

    phone.tap("text=Score hand 2")
    phone.choose(way="payments", party=4, direction="gets")
    phone.tap(*(f".keypad [value='{key}']" for key in ["next", "next", "next", "5"]))
    phone.save()
    phone.sees_totals(-13, 13, 0, -5, 5)
    phone.tap(".menu summary", "#end")
    payments = ["Settle up in points", "Mai pays Lan 13", "Nam pays Tú 5"]
    expect(phone.page.locator("#settlement .line")).to_have_text(payments)

    phone.open("/fourcolour/score")
    phone.choose(way="counts", meld_points=7, has_four="true")
    phone.sees("doubled for a four: each opponent pays the closer 14")
    phone.tap("text=The rule")
    phone.sees("Meld points needed to win: 0", "#own")


def test_a_save_that_lacks_the_closer_brings_the_names_into_sight(phone):
    phone.start("fourcolour", "Ada", "Bea", "Cleo")
    phone.tap("#score")
    phone.choose(way="cards")
    lay(phone, "rR rR rR rR", "gH gH gH", "yR yH yC")
    phone.tap("[data-zone=hand] .zone-name")
    phone.cards("wA gK rS gA yS gE gS wK wC wA wC gH")
    phone.sees("each opponent pays")
    phone.page.evaluate("document.forms[0].addEventListener('judged', () => (self.judged = true))")
    phone.tap("#save")
    phone.sees("Who closed?", "#alert")
    phone.page.wait_for_function("() => self.judged")
    phone.tap_in_sight("[name=closer][value='1']")
    phone.sees("Save: Bea", "#save")


def test_table_melds_are_the_ones_chosen(phone):
    melds = ["rR rR", "rR rH rC", "rS yS gS", "wS wS wS", "rK", "gR gR gR"]
    phone.open("/fourcolour/score")
    phone.cards("yA")  # no meld is chosen for it
    lay(phone, *melds)
    expect(phone.page.locator("[name=meld]")).to_have_value(" / ".join(melds))
    phone.cards("yA")
    phone.tap("[data-zone=hand] .zone-name")
    phone.cards("gH gH")
    expect(phone.page.locator(".shortcuts button")).to_have_count(0)


def test_a_pong_of_one_card_waits_until_that_is_all(phone):
    phone.open("/fourcolour/claim?card=rH&source=discard&seat=1&with_cards=true")
    phone.choose(who=0, call_0="pong")
    phone.cards("rH")
    phone.sees("1 so far", "#result .prompt")
    phone.tap_in_sight(".finished input")
    phone.sees("East’s Pong is void")
    phone.tap("text=Next card")
    phone.sees("Enter the card on offer")


def test_of_two_pongs_the_one_that_is_shown_wins(phone):
    phone.open("/fourcolour/claim?card=rH&origin=discard-0")
    phone.choose(who=1, call_1="pong")
    phone.choose(who=2, call_2="pong")
    phone.sees("South and West must show their cards", "#result")
    expect(phone.page.locator(".verdict.yes")).to_have_count(0)
    phone.tap_in_sight("#check-cards")
    phone.cards("rH rH")
    phone.sees("West gets it", ".verdict.yes")
    phone.sees("South’s Pong is void")


def test_a_claim_without_scripts(new_phone):
    phone = new_phone(java_script_enabled=False)
    phone.open("/fourcolour/claim")
    phone.page.fill("[name=card]", "rH")
    phone.choose(origin="discard-1", call_0="pong", call_2="chi", with_cards="true")
    phone.page.fill("[name=cards_0]", "rH")
    phone.tap("text=Show the verdict")
    phone.sees("West gets it")
