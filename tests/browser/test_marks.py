"""The deal on the table has one home, which every screen and every phone reads."""

import pytest
from playwright.sync_api import expect


def sees_marks(phone, scope, accusi):
    counts = [f"#{mark}-{side} b" for mark in ("scopa", "accuso") for side in (0, 1)]
    for selector, count in zip(counts, [*scope, *accusi], strict=True):
        expect(phone.page.locator(selector)).to_have_text(str(count))


def test_a_match_on_two_phones_within_the_tap_budgets(new_phone, server):
    ada, bea, key = new_phone(), new_phone(), server.match(target=100)["key"]
    for phone in (ada, bea):
        phone.open(f"/m/{key}")
    with ada.within(3):
        ada.tap("#guard")
        ada.cards("Ad 6s")
    bea.sees("17", "#guard")
    bea.tap_in_sight("#scopa-1")
    ada.sees("Bea’s scopa", "#undo")
    with ada.within(2):
        ada.tap("#accuso-0", "[name=briscola][value=c]")
    for phone in (ada, bea):
        sees_marks(phone, (0, 1), (1, 0))
    bea.sees("Ada’s accuso", "#undo")

    with bea.within(6):
        bea.tap("#check")
        bea.play("Rb", on="3d Cs 5c")
    bea.sees("The Re takes 2 cards")
    bea.sees("10 + 9 + 3 = 22, which meets the guard of 17")
    expect(bea.page.locator("[data-zone=table] .card[aria-pressed=true]")).to_have_count(2)
    assert bea.fits_without_scrolling("#result")
    ada.tap("#briscola", "[name=briscola][value=none]")
    bea.sees("The Re takes 3 cards")

    pile = "Ab 7d 3b Cs 7c Fd 6c Rb Fb 5c 5s 2c"
    with ada.within(12 + 4):
        ada.tap("#score")
        ada.cards(pile)
        ada.choose(side=0)
        ada.sees("26 · Bea 63", "#save")
        ada.tap("#save")
    ada.sees_totals(26, 63)
    bea.sees("A new deal has begun")
    expect(bea.page.locator("[data-zone] .card")).to_have_count(0)
    sees_marks(ada, (0, 0), (0, 0))

    bea.tap(".back", "#score", "[aria-label='Scope, Bea: +1']")
    ada.tap("#scopa-0")
    expect(bea.page.locator("[name=scope]").first).to_have_value("1")
    bea.cards(pile)
    bea.choose(side=0)
    bea.tap("#save")
    bea.sees("Bea wins")
    ada.sees_totals(54, 126)
    ada.tap_in_sight("#undo")
    sees_marks(ada, (1, 0), (0, 0))


def test_without_a_match_an_accuso_names_the_briscola_for_the_next_play(phone):
    phone.open("/guardia/accuso")
    phone.cards("5d Rc 5s Rb")
    phone.choose(suit="c")
    phone.sees("It makes coppe the briscola")
    phone.tap("header >> text=Check a play")
    phone.play("2c", on="3s 4b")
    phone.sees("The 2 takes 2 cards")
    phone.sees("A briscola takes anything")


def test_an_accuso_is_noted_with_its_cards_and_recovers_from_a_sum(phone, server):
    phone.open(f"/m/{server.match()['key']}")
    phone.tap("#guard", "[data-sums]", ".sums [value='15']")
    phone.sees("15", "#guard")
    phone.tap("#accuso-1", "#check")
    phone.sees("The guard is 15, but here its two cards are needed")
    phone.cards("5d Rc 5s Rb")
    phone.sees("The player names the briscola")
    expect(phone.page.get_by_text("Note it for")).to_have_count(0)
    phone.choose(suit="s")
    phone.tap("text=Note it for Bea")
    sees_marks(phone, (0, 0), (0, 1))
    phone.tap("#accuso-0", "#check")
    phone.cards("5s Rs")
    phone.sees("Already shown in an accuso")


def test_the_guard_cards_join_the_table_and_a_briscola_needs_no_guard(phone):
    phone.open("/guardia/check")
    phone.cards("Ad Ac")
    phone.play("Rs", on="Ad Ac 2b")
    phone.sees("under the guard of 22")
    expect(phone.page.locator("[data-zone=table] .card")).to_have_count(3)
    phone.tap("text=New deal", "[name=briscola][value=c]", "[data-zone=table] .zone-name")
    phone.cards("3s")
    phone.turn_to("play")
    phone.cards("2c")
    phone.sees("The 2 takes 1 card")
    phone.tap("[data-zone=table] .card")
    phone.sees("A card that can capture must do so")


def test_next_play_forgets_that_a_play_was_the_last(phone):
    phone.open("/scopa/check")
    phone.choose(last_play="true")
    phone.play("7c", on="7d")
    phone.sees("The 7 captures")
    phone.tap("text=Next play")
    phone.play("5c", on="5d")
    phone.sees("The 5 makes a scopa")


def test_a_draft_gives_way_to_newer_marks_and_to_a_deal_thrown_in(phone, server):
    phone.open(f"/m/{server.match()['key']}/score")
    phone.tap("[aria-label='Scope, Ada: +1']")
    phone.cards("7d Ac 2b 3b")
    phone.choose(side=0)
    phone.sees("16 · Bea 70", "#save")
    phone.tap(".back", "#scopa-1")
    sees_marks(phone, (0, 1), (0, 0))
    phone.tap("#score")
    phone.sees("16 · Bea 75", "#save")
    phone.tap(".back", ".menu summary", "text=Throw in this deal")
    sees_marks(phone, (0, 0), (0, 0))
    phone.tap("#score")
    phone.sees("Not saved", "#outbox")
    expect(phone.page.locator("[data-zone=pile] .card")).to_have_count(0)


@pytest.fixture
def behind(new_phone, server):
    """Ada, whose phone hears nothing of other phones, and Bea, at one Guardia scoreboard."""
    ada, bea, key = new_phone(), new_phone(), server.match()["key"]
    ada.page.route("**/version", lambda route: route.abort())
    for phone in (ada, bea):
        phone.open(f"/m/{key}")
    return ada, bea


@pytest.fixture
def scoring(behind):
    """The same two, with a pile entered on Ada's score form."""
    ada, bea = behind
    ada.tap("#score")
    ada.cards("7d Ac 2b 3b")
    ada.choose(side=0)
    ada.sees("11 · Bea 70", "#save")
    return ada, bea


def test_a_save_takes_in_the_marks_that_its_form_had_not_seen(scoring):
    ada, bea = scoring
    ada.context.set_offline(True)
    ada.tap("[aria-label='Scope, Ada: +1']", "#save")
    bea.tap("#scopa-0", "#scopa-1", "#accuso-1", "[name=briscola][value=c]")
    sees_marks(bea, (1, 1), (0, 1))
    ada.context.set_offline(False)
    ada.sees_totals(16, 78)


def test_a_count_changed_on_the_form_leaves_the_other_sides_mark(scoring):
    ada, bea = scoring
    bea.tap("#scopa-1")
    sees_marks(bea, (0, 1), (0, 0))
    ada.tap("[aria-label='Scope, Ada: +1']")
    expect(ada.page.locator("[name=scope]").last).to_have_value("1")
    ada.tap("#save")
    ada.sees_totals(16, 75)


def test_a_scopa_noted_on_two_phones_counts_once_unless_tapped_again(behind):
    ada, bea = behind
    bea.tap("#scopa-0")
    sees_marks(bea, (1, 0), (0, 0))
    ada.tap("#scopa-0")
    ada.sees("Already noted: Ada’s scopa", "#alert")
    sees_marks(ada, (1, 0), (0, 0))
    ada.tap("#scopa-0")
    sees_marks(bea, (2, 0), (0, 0))


@pytest.mark.parametrize("with_cards", [False, True])
def test_an_accuso_noted_on_two_phones_counts_once_unless_tapped_again(behind, with_cards):
    ada, bea = behind
    bea.tap("#accuso-0", "[name=briscola][value=c]")
    sees_marks(bea, (0, 0), (1, 0))
    ada.tap("#accuso-0")
    if with_cards:
        ada.tap("#check")
        ada.cards("5d Rc 5s Rb")
        ada.choose(suit="c")
    note = "text=Note it for Ada" if with_cards else "[name=briscola][value=c]"
    ada.tap(note)
    ada.sees("Already noted: Ada’s accuso", "#alert")
    ada.tap(note)
    sees_marks(ada, (0, 0), (2, 0))


def test_scope_that_wait_on_one_phone_all_count(behind):
    ada, bea = behind
    ada.context.set_offline(True)
    ada.tap("#scopa-0", "#scopa-1", "#scopa-0")
    ada.context.set_offline(False)
    sees_marks(bea, (2, 1), (0, 0))


def test_a_scopa_that_comes_after_its_deals_score_says_what_to_do_and_where(behind, server):
    ada, bea = behind
    ada.context.set_offline(True)
    ada.tap("#scopa-1")
    ada.sees("Waiting for the connection", "#outbox")
    bea.tap("#score")
    bea.type_points(23, 58)
    bea.save()
    ada.context.set_offline(False)
    ada.sees("Not saved: Ada – Bea · Bea’s scopa", "#outbox")
    ada.sees("Recorded: Ada 23, Bea 58. If it is missing there, correct that deal.", "#outbox")
    ada.open(f"/m/{server.match()['key']}")
    ada.sees("Not saved in another match: Ada – Bea · Bea’s scopa", "#outbox")
