"""The score forms of the Italian games: their taps, and what is in sight."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.layout import LONG_NAMES, faults
from tests.browser.test_layout import AUDIT, SIZES

PILE = "Ab 7d 3b Cs 7c Fd 6c Rb Fb 5c 5s 2c 2d 3d 4d 4s 4c 4b 6b"
COUNTS = {"denari": 6, "aces": 3, "kings": 2, "knights": 2, "knaves": 2}
PRIZES = {"cards": 0, "settebello": 0, "primiera": "tie"}
CATEGORIES = {"cards": 0, "denari": "tie", "settebello": 0}


def table(server, game, players, *entries, **terms):
    key = server.api("/matches", {"game": game, "players": players, **terms})[1]["key"]
    for number, entry in enumerate(entries):
        server.api(f"/matches/{key}/entries", {"id": number, **entry})
    return f"/m/{key}"


@pytest.fixture(params=[("en-GB", 2), ("it-IT", 4), ("vi-VN", 4)], ids=str)
def sit_down(request, new_phone, server):
    locale, seats = request.param

    def sit_down(game, *entries, **terms):
        phone = new_phone(locale=locale)
        phone.open(table(server, game, LONG_NAMES[locale][:seats], *entries, **terms))
        return phone

    return sit_down


def test_guardia_by_counts_takes_eleven_taps(sit_down):
    phone = sit_down("guardia", {"type": "score", **COUNTS, **PRIZES}, {"type": "mark", "scopa": 1})
    with phone.within(11):
        phone.tap("#score")
        phone.choose(**PRIZES, side=0, **COUNTS)
        assert phone.fits_without_scrolling(".score-sheet")
        phone.save()
    phone.sees_totals(98, 59)


def test_guardia_by_cards_takes_the_smaller_pile_and_three(sit_down):
    phone = sit_down("guardia")
    with phone.within(19 + 3):
        phone.tap("#score")
        phone.choose(side=1)
        phone.cards(PILE)
        phone.sees("5 (21)", ".breakdown")
        assert phone.fits_without_scrolling(".breakdown")
        phone.save()
    phone.sees_totals(55, 26)


def test_scopa_takes_six_taps_and_fourteen_with_the_primiera(sit_down):
    phone = sit_down("scopa")
    with phone.within(6):
        phone.tap("#score")
        phone.choose(**CATEGORIES, primiera=1)
        expect(phone.page.locator("#result .sum .cells > *")).to_have_text(["2", "1"])
        phone.save()
    phone.sees_totals(2, 1)
    with phone.within(14):
        phone.tap("#score")
        phone.choose(**CATEGORIES, primiera="best")
        phone.cards("7d 7c 7s Fb 6d 6c 6s 7b")
        phone.save()
    phone.sees_totals(4, 2)


def test_napola_and_re_bello_are_above_the_fold(sit_down):
    phone = sit_down("scopa", napola=True, re_bello=True)
    phone.tap("#score")
    phone.choose(**CATEGORIES, primiera=1, re_bello_to=1, napola_to=0, napola_length=4)
    phone.sees("6 · ", "#save")
    assert phone.fits_without_scrolling("#result")


def test_briscola_takes_three_taps(sit_down):
    phone = sit_down("briscola")
    for winner in (1, "tie", 0):
        with phone.within(3):
            phone.tap("#score")
            phone.choose(winner=winner)
            phone.save()
    phone.sees_totals(1, 1)


def test_totals_says_to_include_what_was_noted(phone, server):
    marks = {"type": "mark", "scope": "2,0", "accusi": "0,1"}
    phone.open(table(server, "guardia", ["Ada", "Bea"], marks) + "/score")
    phone.choose(way="points")
    expect(phone.page.locator("#noted .cells > *")).to_have_text(["2", "0", "0", "1"])
    phone.sees("Include their points", "#noted")
    assert phone.fits_without_scrolling("#noted")


def test_the_pile_changes_hands_by_touch_and_by_keyboard(phone):
    phone.open("/guardia/score?pile=7d+Ac")
    phone.choose(side=1)
    phone.sees("Side A 70", "#result")
    phone.page.keyboard.press("ArrowLeft")
    phone.sees("Side A 11", "#result")


def test_a_stepper_among_three_has_buttons_28_pixels_wide(new_phone, server):
    phone = new_phone(size=(320, 640))
    phone.open(table(server, "scopa", ["Ada", "Bea", "Cy"]) + "/score?way=counts&scope=5,5,5")
    box = phone._ready(".stepper").bounding_box()
    for from_the_left, scope in ((box["width"] - 27, "6"), (27, "5")):
        phone.page.mouse.click(box["x"] + from_the_left, box["y"] + box["height"] / 2)
        expect(phone.page.locator("[name=scope]").first).to_have_value(scope)


def test_who_won_needs_no_javascript(new_phone, server):
    phone = new_phone(java_script_enabled=False)
    phone.open(table(server, "briscola", ["Ada", "Bea"]) + "/score")
    expect(phone.page.locator("[name=card_points]")).to_be_hidden()
    phone.choose(winner=1)
    phone.save()
    phone.sees_totals(0, 1)


@pytest.mark.parametrize("locale", LONG_NAMES)
def test_long_names_stay_whole_in_every_way(new_phone, server, locale):
    phone, names, found = new_phone(locale=locale), LONG_NAMES[locale], {}
    phone.context.add_init_script(Axe().axe_script)
    guardia = table(server, "guardia", names[:4], {"type": "mark", "scopa": 0})
    scopa = table(server, "scopa", names[:3], napola=True, re_bello=True)
    briscola = table(server, "briscola", names[2:])
    for screen in (
        f"{guardia}/score?way=counts&primiera=best",
        f"{guardia}/score?way=cards&pile={PILE}",
        f"{guardia}/score?way=points&points=100&points=11",
        f"{scopa}/score?way=counts&napola_to=1&primiera=best",
        f"{scopa}/score?way=cards&pile=7d+Ac&pile=2c+3c",
        f"{briscola}/score?winner=1",
        f"{briscola}/score?card_points=100&card_points=10",
    ):
        phone.open(screen)
        phone._ready("main")
        for size in SIZES:
            phone.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
            found[screen, size] = faults(phone)
        found[screen] = phone.page.evaluate(AUDIT) if locale == "it-IT" else []
    assert {where: what for where, what in found.items() if what} == {}
