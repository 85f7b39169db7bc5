"""Every screen, in every language, size of phone and size of text, with long names."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.layout import LONG_NAMES, faults, set_text_size
from tests.tour import play_matches, screens

SIZES = [(320, 568), (360, 640), (640, 360)]
# There and back, since resizing the window is slower than resizing the text.
VIEWS = [(100, size) for size in SIZES] + [(200, size) for size in SIZES[::-1]]
VIEWS[-1:-1] = [(150, SIZES[1]), (130, SIZES[1]), (115, SIZES[0])]  # as phones' own settings go
AUDIT = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}"""


@pytest.mark.parametrize("half", [0, 1])
@pytest.mark.parametrize("locale", LONG_NAMES)
def test_every_screen_is_whole_and_accessible(new_phone, server, locale, half):
    """Axe is slow, so it sees a screen once in each language, at another size each time."""
    turn, found = list(LONG_NAMES).index(locale), {}
    phone = new_phone(locale=locale, color_scheme=("light", "dark")[turn % 2])
    phone.context.add_init_script(Axe().axe_script)
    matches = play_matches(lambda path, body: server.api(path, body)[1], LONG_NAMES[locale])
    for match in matches.values():
        phone.open(f"/m/{match['key']}")
    for screen in screens(matches)[half::2]:
        phone.open(screen)
        phone._ready("main")
        for text, (width, height) in VIEWS:
            phone.page.set_viewport_size({"width": width, "height": height})
            set_text_size(phone, text)
            seen = faults(phone)
            if (text, (width, height)) == VIEWS[turn % len(SIZES)]:
                seen += phone.page.evaluate(AUDIT)
            if seen:
                found[screen, width, text] = seen
    assert not found, "\n".join(f"{where}: {what}" for where, what in found.items())


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        ("h1 { flex: 0 0 30px }", "broken: Referee"),
        ("h1 { flex: 0 0 30px; overflow: hidden; white-space: nowrap }", "clipped: Referee"),
        ("#history { position: absolute; left: 44px }", "overlap: Referee / History"),
    ],
)
def test_the_check_finds_what_it_looks_for(new_phone, style, fault):
    phone = new_phone(bypass_csp=True)
    phone.open("/")
    phone.page.add_style_tag(content=style)
    assert fault in faults(phone)


@pytest.mark.parametrize(
    ("page", "style", "fault"),
    [
        ("", ".scores { margin-top: 600px }", "out of sight: 0"),
        ("", ".dock { position: static; margin-top: 600px }", "out of sight: Score deal 1"),
        ("", ".dock { height: 500px }", "no room above the dock"),
        ("/score", ".options.tabs label { flex-basis: 45% }", "tabs on two lines"),
    ],
)
def test_the_check_finds_what_is_out_of_reach(new_phone, server, page, style, fault):
    phone = new_phone(bypass_csp=True)
    phone.open(f"/m/{server.match()['key']}{page}")
    phone.page.add_style_tag(content=style)
    assert fault in faults(phone)


def test_on_its_side_the_phone_shows_the_totals_until_it_is_tapped(new_phone, server):
    phone, key = new_phone(size=(640, 360)), server.match()["key"]
    server.api(f"/matches/{key}/entries", {"id": 1, "type": "points", "points": [198, 166]})
    server.api(f"/matches/{key}/entries", {"id": 2, "type": "mark", "guard": 17})
    phone.open(f"/m/{key}")
    assert phone._ready(".total").bounding_box()["height"] > 140
    phone.page.touchscreen.tap(**phone.middle_of("#guard"))
    expect(phone.page.locator("html.across")).to_have_count(0)
    assert phone.page.url.endswith(key)
    phone.tap_in_sight("#score")


def test_no_row_is_half_under_the_buttons(phone, server):
    key = server.match(target=9999)["key"]
    for number in range(9):
        server.api(f"/matches/{key}/entries", {"id": number, "type": "points", "points": [40, 41]})
    phone.open(f"/m/{key}")
    dock = phone._ready(".dock").bounding_box()["y"]
    rows = [row.bounding_box() for row in phone.page.locator("tbody tr:not(.under-the-dock)").all()]
    assert [row for row in rows if row["y"] < dock < row["y"] + row["height"] - 4] == []
    assert len(rows) >= 8


def test_a_short_name_has_a_whole_seat_and_its_badge_stays_on_the_screen(phone, server):
    key = server.match("fourcolour", players=["An", "Cy", "Di", "Bo", "Vi"])["key"]
    for seat in (1, 4):
        phone.open(f"/m/{key}/ask/claim?card=rC&source=discard&seat={seat}")
        assert phone._ready(f"#who-{seat}").bounding_box()["width"] >= 44
        badge = phone._ready(".chip em").bounding_box()
        assert 0 <= badge["x"] <= 360 - badge["width"]


def test_a_message_does_not_follow_the_page_over_its_controls(new_phone, server):
    phone, key = new_phone(size=(360, 440)), server.match("fourcolour")["key"]
    server.api(f"/matches/{key}/entries", {"id": 1, "type": "score", "way": "draw"})
    phone.open(f"/m/{key}/ask/claim?after=%230")
    phone.sees("A new deal has begun")
    phone.page.evaluate("scrollTo(0, 1e6)")
    assert phone._ready("text=A new deal has begun").bounding_box()["y"] < 0


def test_the_picture_has_the_date_of_the_phone_that_shares_it(new_phone, server):
    file = server.api(f"/matches/{server.match()['key']}/export")[1]
    file["match"]["started"] = "2026-03-06T23:30:00.000000Z"
    key = server.api("/matches/import", file)[1]["key"]
    server.api(f"/matches/{key}/entries", {"id": 1, "type": "end"})
    for zone, day in (("Europe/Rome", "Mar 7"), ("America/Lima", "Mar 6")):
        phone = new_phone(timezone_id=zone)
        with phone.page.expect_response("**/result.svg?*") as picture:
            phone.open(f"/m/{key}")
        assert day in picture.value.text()
