"""Two whole evenings, within the tap budgets."""

from playwright.sync_api import expect

FAMILY = ["Grandma", "Mei", "Dad", "Aunt"]
BAR = ["Marco", "Beppe", "Giulia", "Nando"]


def person(name):
    return f'[value="person:{name}"]'


def sees_lines(phone, selector, *lines):
    expect(phone.page.locator(selector)).to_have_text(list(lines))


def board(phone):
    phone._ready("#score")
    return phone.page.url


def hand(phone, closer, points):
    phone.tap("#score")
    phone.choose(way="counts", closer=closer, meld_points=points, bonus_points=0)
    phone.save()


def test_a_familys_evening(new_phone, server):
    phone, other = new_phone(), new_phone()
    phone.open(f"/m/{server.match('scopa', ['Uncle', 'Ken'])['key']}")
    phone.start("fourcolour", *FAMILY)
    hand(phone, 0, 14)
    other.page.goto(board(phone))
    with phone.within(3):
        phone.tap("#players", person("Uncle"), "#done")
    hand(phone, 3, 12)
    other.sees_totals(12, -8, -8, 7, -3)

    with phone.within(2):
        phone.tap("#settle")
    phone.tap("#stakes summary")
    phone._ready("#stake").fill("0,5")
    phone.tap("#set-stake", ".due:has-text('Aunt'):has-text('Dad')")
    phone.sees("Dad paid Aunt", "#payments")
    phone.tap(".due:has-text('Aunt')")
    expect(phone.page.locator(".due:has-text('Aunt')")).to_have_count(0)
    phone.tap("#play-on")
    with phone.within(3):
        phone.tap("#players", person("Aunt"), "#gets-up")
    with phone.within(4):
        phone.tap("#players", person("Mei"), person("Dad"), "#done")
    hand(phone, 1, 15)
    sees_lines(other, ".score h2", "Grandma", "Dad", "Mei", "Uncle", "Aunt")
    other.sees_totals(6, -14, 10, -9, 7)
    other.sees("left after Hand 2", ".away")

    phone.tap("#rounds [href$='/1']", "#amend")
    phone.choose(meld_points=15)
    phone.save()
    other.sees_totals(9, -15, 9, -9, 6)
    with other.within(1):
        other.tap("#undo")
    phone.sees_totals(6, -14, 10, -9, 7)
    phone.tap(".menu summary", "#end")
    other.sees("Mei wins")
    assert other.fits_without_scrolling("#settlement")
    due = ("Dad pays Mei 5", "Uncle pays Grandma 3")
    sees_lines(other, "#settlement .line", "Settle up in money", *due)


def test_an_evening_in_a_bar(new_phone):
    phone, other = new_phone(), new_phone()
    phone.start("scopa", *BAR)
    other.page.goto(board(phone))

    def finish(*points):
        phone.tap("#score")
        phone.type_points(*points)
        phone.save()

    finish(11, 9)
    with phone.within(3):
        phone.tap("#next-match", "#partners", "#start")
    other.sees("Marco & Nando", ".scores")
    finish(12, 7)
    with phone.within(1):
        phone.tap("#rematch")
    finish(3, 11)
    with phone.within(3):
        phone.tap("#next-match", "#game-other", "#start")
    other.sees("Any other game", "h1")
    with phone.within(1):
        phone.tap("#point-0")
    phone.tap("#point-0", "#point-2", "#score")
    phone.tap(*(f".keypad [value='{key}']" for key in ["next", "sign", "4"]))
    phone.save()
    other.sees_totals(2, -4, 1, 0)
    other.tap("#stop")
    phone.sees("Marco wins")

    phone.tap(".back", "#tonight")
    phone.sees("Marco leads")
    ranked = ["Marco 3 of 4", "Giulia 2 of 4", "Beppe 1 of 4", "Nando 1 of 4"]
    sees_lines(phone, ".ranking li", *ranked)
    expect(phone.page.locator("#matches li")).to_have_count(4)
    phone.tap(".back", ".back")
    with phone.within(3):
        phone.tap("#briscola [href$=new]", "#start")
    phone.sees("Marco", ".scores")


def test_a_score_begun_before_a_change_of_players_charges_nobody_unseen(phone, server):
    key = server.match("fourcolour", FAMILY)["key"]
    phone.open(f"/m/{key}/score")
    phone.choose(way="counts", closer=0, meld_points=14, bonus_points=0)
    phone.sees("Grandma +15", "#save")
    seats = {"id": "1", "type": "seats", "players": [*FAMILY[:3], "Uncle", "Lan"]}
    server.api(f"/matches/{key}/entries", seats)
    phone.sees("The players have changed", "#news")
    expect(phone.page.locator("[name=closer]")).to_have_count(5)
    phone.tap("#anyway")
    phone.sees("Lan")
    phone.page.wait_for_url(lambda url: "/score" not in url)
    assert server.api(f"/matches/{key}")[1]["totals"] == [20, -5, -5, 0, -5, -5]
