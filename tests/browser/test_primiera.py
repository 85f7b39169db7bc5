import pytest
from playwright.sync_api import expect


def test_no_tap_replaces_a_card_and_a_missing_suit_is_said(phone):
    phone.open("/scopa/primiera")
    phone.cards("7d 7c 7s 6d")
    phone.sees("place is taken", "#alert")
    expect(phone.page.locator("[name=pile]").first).to_have_value("7d 7c 7s")
    expect(phone.page.locator("#result .verdict")).to_have_count(0)
    phone.tap('.vacant[value="0b"]')
    phone.cards("6d 6c 6s 7b")
    phone.sees("Primiera to Side B")
    phone.tap('.card[value="0b"]')
    expect(phone.page.locator("#result .verdict")).to_have_count(0)
    phone.cards("6b")
    phone.sees("Primiera to Side A")


def test_two_sides_can_lack_the_same_suit(phone):
    phone.open("/scopa/primiera?players=3")
    for cards in ("7d 7c 7s", "6d 6c 6s"):
        phone.cards(cards)
        phone.tap('.vacant[value="0b"]')
    phone.cards("Fd Fc Fs 7b")
    phone.sees("Primiera to Side C")


@pytest.mark.parametrize(
    ("players", "third", "sums", "totals"),
    [("AB", "", "73 · 75", (3, 1)), ("ABC", "5d 5c 5s 5b", "73 · 75 · 60", (3, 1, 0))],
)
def test_a_scopa_deal_works_out_its_primiera(phone, server, players, third, sums, totals):
    phone.open(f"/m/{server.match('scopa', list(players))['key']}")
    with phone.within(6 + 4 * len(players)):
        phone.tap("#score")
        phone.choose(cards=0, denari=0, settebello=0, primiera="best")
        phone.cards("7d 7c 7s Fb 6d")
        phone.cards(f"6c 6s 7b {third}")
        phone.sees(f"Primiera to B: {sums}", ".dock")
        expect(phone.page.locator(".deck")).to_be_hidden()
        phone.save()
    phone.sees_totals(*totals)


def test_it_can_be_typed_without_javascript(new_phone, server):
    phone = new_phone(java_script_enabled=False)
    phone.open(f"/m/{server.match('scopa')['key']}/score")
    phone.choose(cards=0, denari=0, settebello=0, primiera="best")
    phone.page.locator("[name=best_0]").fill("7d 7c 7s 0b")
    phone.page.locator("[name=best_1]").fill("6d 6c 6s 7b")
    phone.tap("[name=preview]")
    phone.sees("Primiera to Bea: a suit is missing · 75")
    phone.save()
    phone.sees_totals(3, 1)
