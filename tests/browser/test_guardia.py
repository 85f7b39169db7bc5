from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.support import cases


def test_a_match_to_251_with_a_dispute_and_a_correction(phone):
    phone.start("guardia", "Zoë 🃏", "<b>Bea</b>")
    phone.sees("<b>Bea</b>", ".scores")
    assert not phone.page.evaluate("isSecureContext")

    phone.tap("#check")
    phone.cards("Rd Rc")
    phone.play("6c", on="3d 4b 5s")
    phone.sees("6 + 5 + 4 + 3 = 18, under the guard of 20")
    phone.choose(briscola="c")
    phone.sees("The 6 takes 3 cards")
    phone.tap("text=Note the guard and the briscola")
    expect(phone.page.locator(".notes")).to_have_count(0)
    phone.tap(".back")
    with phone.within(6):
        phone.tap("#check")
        phone.play("2c", on="3s 4b 5c")
    phone.sees("A briscola cannot take a higher one: the 5 of coppe")
    phone.sees("The 2 takes 2 cards")
    phone.tap("[data-zone=table] [value='5c']")
    phone.sees("Not allowed")
    phone.tap(".back")

    pile = "Ab 7d 3b Cs 7c Fd 6c Rb Fb 5c 5s 2c"
    with phone.within(12 + 4 + 1):
        phone.tap("#score", "[aria-label^='Scope, Zo'][data-step='1']")
        phone.choose(side=1)
        phone.cards(pile)
        phone.save()
    phone.sees_totals(63, 23)

    with phone.within(11 + 1):  # in another way than the last deal
        phone.tap("#score")
        phone.choose(way="counts", side=0, denari=6, aces=3, kings=2, knights=2, knaves=2)
        phone.choose(cards=0, settebello=0, primiera="tie")
        phone.save()
    phone.sees_totals(112, 50)

    for totals in ((182, 61), (252, 72)):
        phone.tap("#score")
        phone.type_points(70, 11)
        phone.save()
        phone.sees_totals(*totals)
    phone.sees("Zoë 🃏 wins", "#winner")

    phone.tap("#deals", "text=Deal 1", "#amend")
    phone.choose(side=0)
    phone.save()
    phone.sees_totals(217, 107)
    phone.tap_in_sight("#undo")
    phone.sees_totals(252, 72)
    phone.tap_in_sight("#rematch")
    phone.sees_totals(0, 0)

    phone.tap(".back", "#history")
    phone.sees("Zoë 🃏 1 of 1")
    phone.tap(".back")
    with phone.within(3):
        phone.tap("#guardia >> text=New match")
        phone.tap("#start")
    phone.sees("Zoë 🃏", ".scores")


@pytest.mark.parametrize("locale", ["en-GB", "it-IT"])
def test_a_verdict_from_the_home_page_fits_and_has_an_address(new_phone, locale):
    phone = new_phone(locale=locale)
    phone.open("/")
    with phone.within(8):
        phone.tap("#guardia [href$=check]")
        phone.cards("Ad Ac")
        phone.play("3c", on="2d 2b 4s")
    phone.sees("3 + 2 + 2 = 7")
    phone.turn_to("table")
    phone.cards("2s 3b 3d")
    phone.choose(briscola="d")
    phone.sees("3 + 2 + 2 = 7")
    phone.sees("briscola", "#result")
    expect(phone.page.locator(".stale")).to_have_count(0)
    assert phone.fits_without_scrolling("#result")
    verdict = phone.page.inner_text("#result")
    phone.page.wait_for_url(lambda url: "briscola=d" in url)
    phone.page.reload()
    assert phone.page.inner_text("#result") == verdict


def test_cards_can_be_taken_back_typed_and_joined_by_the_guard(phone):
    phone.open("/guardia/check")
    phone.cards("2d 3c")
    phone.play("7c", on="6c 6c 2d 3c")
    phone.sees("7 + 3 + 2 = 12")
    phone.tap(".menu summary", "[data-typing]")
    phone.page.fill("[name=play]", "re di stelle")
    phone.sees("“re di stelle” is not a card")
    phone.page.fill("[name=play]", "re di coppe")
    phone.sees("10 + 3 + 2 = 15")
    phone.tap("header >> text=Accuso")
    phone.cards("2s 3b")
    phone.sees("Valid accuso")


def test_the_primiera_helper(phone):
    phone.open("/guardia/score")
    phone.choose(way="counts", side=0, denari=5, aces=2, kings=2, knights=2, knaves=2)
    phone.choose(cards="tie", settebello=0, primiera="best")
    assert phone.is_above_the_dock("[data-zone=best_0]")
    phone.cards("7d 7c 7s Fb 7b 6d 6c 6s")
    phone.sees("73 · 75", ".worked-out")
    expect(phone.page.locator("#result .sum .cells > *")).to_have_text(["38", "38"])


def test_a_half_entered_deal_survives_everything_and_saves_once(phone, server):
    key = server.match()["key"]
    phone.open(f"/m/{key}")
    phone.tap("#score")
    phone.cards("7d")
    phone.choose(side=0)
    phone.page.reload()
    phone.cards("Ac")
    phone.page.set_viewport_size({"width": 640, "height": 360})
    phone.cards("Rs")
    phone.page.set_viewport_size({"width": 360, "height": 640})
    phone.page.go_back()
    phone.tap("#score")
    phone.sees("15 · Bea 66", "#save")
    server.kill()
    server.start()
    phone.double_tap("#save", lambda: phone.sees_totals(15, 66))
    phone.sees_totals(15, 66)
    assert server.api(f"/matches/{key}")[1]["version"] == 1
    phone.tap("#score")
    expect(phone.page.locator("[data-zone=pile] .card")).to_have_count(0)


def test_a_refused_deal_keeps_what_was_entered(phone, server):
    phone.open(f"/m/{server.match()['key']}/score")
    phone.cards("7d Ac")
    phone.choose(side=0)
    phone.tap(*["[aria-label='Accusi, Ada: +1']"] * 4)
    phone.tap("#save")
    phone.sees("4 accusi are too many", "#alert")
    phone.tap("[aria-label='Accusi, Ada: −1']")
    phone.save()
    phone.sees_totals(20, 70)


def test_rename_then_delete_and_undo(phone, server):
    phone.open(f"/m/{server.match()['key']}")
    phone.tap(".menu summary", "text=Names and target", "[data-end-at][value='351']")
    phone.page.locator("[name=players]").first.fill("Cleo")
    phone.tap("#save")
    phone.sees("Guardia to 351", "h1")
    phone.tap(".menu summary")
    phone.tap("text=Delete the match")
    phone.sees("Match deleted")
    expect(phone.page.locator("#latest")).to_have_count(0)
    phone.tap("text=Undo")
    phone.sees("Cleo", ".scores")


@pytest.mark.parametrize("locale", ["en-GB", "it-IT"])
def test_the_longest_verdicts_fit_above_the_keyboard(new_phone, ask, locale):
    asks = [case["ask"] for case in cases("guardia-check") if len(case["ask"]["table"]) < 18]

    def length(asked):
        answer = ask("guardia/check", locale, **asked).json
        return len(answer["message"]) + 60 * len(answer["depends_on"])

    phone = new_phone(locale=locale)
    for asked in sorted(asks, key=length)[-6:]:
        phone.open(f"/guardia/check?{urlencode(asked)}")
        assert phone.fits_without_scrolling("#result"), asked


def test_a_verdict_is_copied_on_plain_http(phone):
    phone.open("/guardia/check?guard=20&play=6c")
    phone.tap("[data-share]")
    phone.sees("Link copied")
    phone.tap(".menu summary", "[data-typing]")
    phone.page.press("[name=table]", "Control+v")
    expect(phone.page.locator("[name=table]")).to_have_value(
        f"{phone.origin}/guardia/check?guard=20&play=6c"
    )


def test_a_wrong_accuso_card_is_taken_back_and_a_used_one_can_be_named(phone):
    phone.open("/guardia/accuso")
    phone.cards("Rd Rs Rc Cb Cb Rb")
    phone.sees("Valid accuso")
    phone.tap("[data-zone=used] .zone-name")
    phone.cards("Rb")
    phone.sees("Already shown in an accuso")


def test_a_reload_keeps_the_tap_made_just_before_it(phone):
    phone.open("/guardia/check?guard=Rd+Rc&play=6c")
    phone.page.evaluate("""() => {
      document.querySelector(".deck [value='6d']").click();
      location.reload();
    }""")
    phone.page.wait_for_url(lambda url: "table=6d" in url)
    expect(phone.page.locator("[data-zone=table] .card")).to_have_count(1)


def test_an_old_verdict_is_hidden_while_the_new_one_is_slow(phone):
    phone.open("/guardia/check?guard=Rd+Rc&play=6c&table=6d&take=6d")
    held = []
    phone.page.route("**/guardia/check?*", lambda route: held.append(route))
    phone.turn_to("table")
    phone.cards("2s")
    expect(phone.page.locator("#result")).to_be_hidden()
    held[0].continue_()
    expect(phone.page.locator("#result .no")).to_be_visible()
