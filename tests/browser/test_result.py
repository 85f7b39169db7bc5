import pytest
from playwright.sync_api import expect

from referee.wording.language import LANGUAGES


def win(server, key, side):
    for number, points in enumerate([[1, 4], [2, 1], [9, 1]]):
        entry = {"id": number, "type": "points", "points": points[:: -1 if side else 1]}
        server.api(f"/matches/{key}/entries", entry)


def test_a_rematch_leads_every_phone_on_and_the_evening_is_tallied(new_phone, server):
    ada, bea, watcher, match = new_phone(), new_phone(), new_phone(), server.match("scopa")
    for phone, key in ((ada, "key"), (bea, "key"), (watcher, "watch_key")):
        phone.open(f"/m/{match[key]}")
    win(server, match["key"], 0)
    watcher.sees("Ada wins")
    watcher.sees("Came back from 3 behind")
    ada.tap("#rematch")
    for phone in (ada, bea, watcher):
        phone.sees_totals(0, 0)
        phone.sees("Ada leads, 1 of 1", "#evening")
    assert ada.page.url == bea.page.url != watcher.page.url
    watcher.sees("You are watching")
    second = ada.page.url.split("/")[-1]
    win(server, second, 1)
    bea.sees("All level", "#evening")
    assert bea.fits_without_scrolling("#evening")
    ada.open(f"/m/{second}/round/3")
    watcher.tap("#evening")
    bea.tap("#rematch")
    for phone in (ada, watcher):
        phone.sees_totals(0, 0)


@pytest.mark.parametrize("sheet", [True, False], ids=["share sheet", "none"])
def test_the_result_is_shared_or_saved_as_a_picture(phone, server, sheet):
    key = server.match("scopa", players=["<Ada> & Co", "Bea"])["key"]
    win(server, key, 0)
    if sheet:
        phone.context.add_init_script("""navigator.canShare = () => true;
            navigator.share = async (it) => document.title = Object.keys(it) + it.files[0].type""")
    phone.open(f"/m/{key}")
    if sheet:
        phone.tap("#picture")
        expect(phone.page).to_have_title("filesimage/png")
    else:
        with phone.page.expect_download() as download:
            phone.tap("#picture")
        assert download.value.path().read_bytes().startswith(b"\x89PNG")
    assert key not in phone.page.evaluate("async () => (await fetch(picture.href)).text()")


@pytest.mark.parametrize("locale", LANGUAGES)
def test_home_fits_one_screen(new_phone, server, locale):
    phone = new_phone(locale=locale)
    phone.open(f"/m/{server.match(players=['Francesca', 'Francesco'])['key']}")
    phone.open("/")
    expect(phone.page.locator("#latest")).to_be_visible()
    assert phone.page.evaluate("document.documentElement.scrollHeight") == 640
