import pytest
from playwright.sync_api import expect

FAMILY = ["Grandma", "Mei", "Dad", "Aunt"]


def person(name):
    return f'[value="person:{name}"]'


def sees_seated(phone, *names):
    expect(phone.page.locator(".places .chip-name")).to_have_text(list(names))


def state(phone, server):
    phone._ready("#score")
    return server.api(f"/matches/{phone.page.url.split('/m/')[1]}")[1]


def test_taps_apply_in_order_add_no_history_and_survive_a_reload(phone):
    phone.open("/scopa/new")
    steps = phone.page.evaluate("history.length")
    for name in FAMILY:
        phone._ready("#name").fill(name)
        phone.page.keyboard.press("Enter")
    phone.tap(person("Aunt"), person("Mei"), "#about summary", "[data-end-at][value='21']")
    phone.sees("at 21", "#about summary")
    assert phone.page.evaluate("history.length") == steps
    phone.page.reload()
    sees_seated(phone, "Grandma", "Aunt", "Dad", "Mei")
    phone.sees("at 21", "#about summary")


def test_start_waits_for_the_taps_before_it(phone, server):
    phone.open("/scopa/new?" + "&".join(f"players={name}" for name in FAMILY))
    phone._ready("#partners")
    phone.page.evaluate(
        "for (const id of ['partners', 'start']) document.getElementById(id).click()"
    )
    assert state(phone, server)["players"] == ["Grandma", "Dad", "Aunt", "Mei"]


def test_other_partners_and_another_game_take_two_taps_after_next_match(phone, server):
    key = server.match("scopa", FAMILY)["key"]
    for tap, game in ("#partners", "scopa"), ("#game-briscola", "briscola"):
        server.api(f"/matches/{key}/entries", {"id": "end", "type": "end"})
        phone.open(f"/scopa/new?after={key}")
        with phone.within(2):
            phone.tap(tap, "#start")
        match = state(phone, server)
        assert (match["game"], match["players"]) == (game, ["Grandma", "Dad", "Aunt", "Mei"])
        key = match["key"]


def test_joining_leaving_and_swapping_keep_their_budgets_after_players(phone, server):
    key = server.match("fourcolour", FAMILY)["key"]
    for budget, taps, seated in (
        (2, [person("Aunt"), "#gets-up"], [0, 1, 2]),
        (2, [person("Aunt"), "#done"], [0, 1, 2, 3]),
        (3, [person("Mei"), person("Dad"), "#done"], [0, 2, 1, 3]),
    ):
        phone.open(f"/m/{key}/players")
        with phone.within(budget):
            phone.tap(*taps)
        assert state(phone, server)["seated"] == seated


def test_the_blank_tallys_rules_show_partners_or_a_stake(phone):
    phone.open("/other/new")
    phone.seat(*FAMILY)
    phone.tap("#about summary", "[name=in_pairs]")
    phone.sees("Grandma & Dad", ".oval")
    expect(phone.page.locator("[name=stake]")).to_be_hidden()
    phone.tap("[name=in_pairs]", "[name=zero_sum]")
    expect(phone.page.locator("[name=stake]")).to_be_visible()


def test_a_paper_total_follows_its_person(phone):
    phone.open("/paper?game=scopa")
    phone.seat("Ada", "Bea")
    phone._ready("#total-0").fill("11")
    phone.tap(person("Ada"), person("Bea"))
    sees_seated(phone, "Bea", "Ada")
    phone._ready("#total-0").fill("4")
    phone.tap("#save")
    phone.sees("Ada wins")


@pytest.mark.parametrize("paper", ["", "&over=true"])
def test_back_does_not_offer_the_same_totals_again(phone, paper):
    phone.open(f"/other/new?players=Pa&players=Ma&zero_sum=true{paper}")
    if not paper:
        phone.tap("#about summary")
    for side, total in enumerate(("-10", "10")):
        phone._ready(f"#total-{side}").fill(total)
    phone.page.reload()
    expect(phone.page.locator("#total-0")).to_have_value("-10")
    phone.tap(".dock .main")
    expect(phone.page.locator(".total")).to_have_count(2)
    phone.page.go_back()
    phone.sees("saved already", "body")
    expect(phone.page.locator("#total-0")).to_have_value("")


def test_one_address_in_two_tabs_saves_two_results(phone):
    phone.open("/other/new?players=Pa&players=Ma&over=true")
    phone._ready("#total-0").fill("5")
    first, phone.page = phone.page, phone.context.new_page()
    phone.page.goto(first.url)
    for page, other in ((phone.page, 2), (first, 3)):
        phone.page = page
        phone._ready("#total-1").fill(str(other))
        phone.tap("#save")
        phone.sees_totals(5, other)
