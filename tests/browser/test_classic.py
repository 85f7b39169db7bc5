from playwright.sync_api import expect


def test_a_match_of_scopa(phone):
    phone.start("scopa", "Ada", "Bea")
    phone.tap("#check")
    phone.play("7c", on="3d 4b 7s")
    phone.tap("[data-zone=table] [value='3d']", "[data-zone=table] [value='4b']")
    phone.sees("comes before any sum. It can take 7 of spade")
    phone.tap(".back")
    for totals in ((4, 0), (8, 0)):
        with phone.within(6 + 1):
            phone.tap("#score", "[aria-label='Scope, Ada: +1']")
            phone.choose(cards=0, denari="tie", settebello=0, primiera=0)
            phone.save()
        phone.sees_totals(*totals)
    phone.tap("#score")
    phone.choose(way="cards", side=1)
    phone.cards("7d Ac")
    phone.save()
    phone.sees_totals(11, 1)
    phone.sees("Ada wins", "#winner")


def test_a_match_of_briscola_for_three(phone):
    phone.start("briscola", "Ada", "Bea", "Cleo")
    phone.tap("#check")
    phone.choose(briscola="b")
    phone.cards("Ac 2b 3c")
    phone.sees("The second card takes the trick")
    phone.tap(".back", "#score")
    phone.choose(way="counts")
    phone.tap(*(f".keypad [value='{key}']" for key in ["2", "0", "next", "3", "0"]))
    phone.sees("The deal goes to Cleo")
    phone.save()
    phone.sees_totals(0, 0, 1)
    phone.tap("#score")
    phone.choose(way="cards")
    phone.cards("Ad 3d")
    phone.tap("[data-zone=pile1] .zone-name")
    phone.cards("Ac Rc")
    phone.save()
    phone.sees("Cleo wins", "#winner")
    phone.tap("#deals")
    expect(phone.page.locator(".chart")).to_have_count(0)
    expect(phone.page.locator(".rounds tbody td")).to_have_text(
        ["21", "15", "84", "20", "30", "70"]
    )


def test_the_primiera_calculator(phone):
    phone.open("/")
    phone.tap("#scopa h2 a", "text=Primiera")
    phone.cards("7d 7c 7s Fb 7b 6d 6c 6s")
    phone.sees("Primiera to Side B")
    phone.sees("21 + 21 + 21 + 10 = 73")
