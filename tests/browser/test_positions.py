"""Check a play: guard, table, play. The order of the taps never changes the answer."""

from random import Random
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from referee.rules.cards import DECK, SUITS

SETTLED = """(form) => new Promise((done) => {
  form.addEventListener("judged", () => done());
  form.dispatchEvent(new Event("input", { bubbles: true }));
})"""
MARKED = "keys => keys.map((key) => key.value)"


def held(phone, zone):
    return phone.page.input_value(f"[name={zone}]").split()


def enter(phone, random, zones, briscola):
    """Every card in any order, turning to its place whenever the gold border is elsewhere."""
    taps = [(zone, card) for zone, cards in zones.items() for card in cards]
    taps += [("briscola", briscola)] if briscola else []
    for zone, value in random.sample(taps, len(taps)):
        if zone == "briscola":
            phone.choose(briscola=value)
            continue
        if not phone.page.locator(f"[data-zone={zone}].current").count():
            phone.turn_to(zone)
        if value in held(phone, zone):  # laid with the other guard card
            continue
        if phone.page.locator(f".deck .used[value='{value}']").count():
            phone.tap("#last-hand")
        else:
            phone.cards(value)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", ["guardia", "scopa"])
def test_one_position_in_many_orders_of_taps_has_the_verdict_of_the_api(phone, server, game, seed):
    random = Random(f"{game}{seed}")
    card, *cards = random.sample(DECK, 6)
    zones, briscola = {"table": cards[2:], "play": [card]}, ""
    if game == "guardia":
        zones["guard"], briscola = cards[:2], random.choice(SUITS) if seed else ""
        zones["table"] += cards[:2] if seed == 2 else []  # the last hand
    position = {zone: " ".join(cards) for zone, cards in zones.items()}
    position |= {"briscola": briscola} if briscola else {}

    def takes(play):
        answer = server.api(f"/{game}/check?{urlencode(position | {'play': play})}")[1]
        return answer.get("can_take") or answer.get("captures") or []

    takers = {other for other in DECK if other not in cards[2 * (game == "scopa") :]}
    takers = set(filter(takes, takers))
    headlines = set()
    for _ in range(4):
        phone.open(f"/{game}/check")
        enter(phone, random, zones, briscola)
        phone.turn_to("play")
        assert all(sorted(held(phone, zone)) == sorted(zones[zone]) for zone in zones)
        phone.page.eval_on_selector("[data-question]", SETTLED)
        assert set(phone.page.eval_on_selector_all(".deck .takes", MARKED)) == takers
        assert bool(phone.page.locator("#result .yes").count()) == (card in takers)
        if game == "guardia":
            ticked = "[data-zone=table] .card[aria-pressed=true]"
            assert set(phone.page.eval_on_selector_all(ticked, MARKED)) == set(takes(card))
        headlines.add(phone.page.inner_text("#result h2"))
    assert len(headlines) == 1


def test_what_can_take_then_one_tap_for_each_card(phone):
    phone.open("/")
    with phone.within(6):
        phone.tap("#guardia [href$=check]")
        phone.cards("Rc Rs 3d 4b 5s")
    phone.sees("A Fante or higher takes all three")
    expect(phone.page.locator(".takes")).to_have_count(0)
    with phone.within(2):
        phone.tap("#to-play")
        phone.cards("6b")
    phone.sees("The 6 takes nothing")
    expect(phone.page.locator(".deck [value=Fd]")).to_have_accessible_description("would take")
    expect(phone.page.locator(".deck [value='7d']")).to_have_accessible_description("")
    with phone.within(1):
        phone.cards("Fd")
    phone.sees("The Fante takes 3 cards")
    phone.tap("[data-zone=table] [value='3d']")
    phone.sees("Not allowed")
    phone.cards("Cd")  # the dispute was about the Fante
    phone.sees("The Cavallo takes 3 cards")
    phone.cards("4b")
    phone.sees("face up already", "#alert")
    assert held(phone, "table") == ["3d", "4b", "5s"]


def test_the_last_hand_is_offered(phone):
    phone.open("/guardia/check")
    phone.cards("7d 5s 2c")
    phone.sees("What can take")
    phone.tap_in_sight("#last-hand")
    assert (held(phone, "guard"), held(phone, "table")) == (["7d", "5s"], ["2c", "7d", "5s"])
    expect(phone.page.locator("#last-hand")).to_have_count(0)


def test_a_guard_card_tapped_again_is_not_laid_on_the_table(phone):
    phone.open("/guardia/check")
    phone.cards("Rd Cs Cs")
    phone.sees("That is a guard card", "#alert")
    assert (held(phone, "guard"), held(phone, "table")) == (["Rd", "Cs"], [])
    phone.tap("[data-zone=guard] [value=Cs]")
    phone.cards("Rs 3d")
    assert (held(phone, "guard"), held(phone, "table")) == (["Rd", "Rs"], ["3d"])


def test_a_card_that_has_gone_has_its_verdict_and_leaves_the_ticks(phone, server):
    key = server.match()["key"]
    moves = [{"type": "deal", "guard": "5d Rc", "table": "2b 3s"}]
    moves += [{"type": "play", "play": "Ac", "take": "2b 3s"}, {"type": "play", "play": "Ab"}]
    for id, move in enumerate(moves):
        assert server.api(f"/matches/{key}/entries", {"id": id, **move})[0] == 201
    phone.open(f"/m/{key}/ask/check")
    phone.cards("Ad")
    phone.sees("makes a scopa", "#result .yes")
    ticked = phone.page.eval_on_selector_all(".deck .takes", MARKED)
    phone.cards("Ac")
    phone.sees("already been seen", "#result")
    phone.sees("makes a scopa", "#result .verdict:not(.yes)")
    assert phone.page.eval_on_selector_all(".deck .takes", MARKED) == ticked == ["Ad", "Ac", "As"]


def test_the_guard_is_kept_for_the_deal_and_gives_way_to_the_match(phone, server):
    key = server.match()["key"]

    def guard_after(entry=None):
        if entry:
            assert server.api(f"/matches/{key}/entries", {"id": entry["type"], **entry})[0] == 201
        phone.open(f"/m/{key}")
        phone.tap("#check")
        phone._ready(".deck")
        return held(phone, "guard")

    assert guard_after() == []
    phone.cards("Rc Rs")
    assert guard_after() == ["Rc", "Rs"]
    with phone.within(3):
        phone.cards("3d 4b 5s")
    phone.sees("A Fante or higher")
    assert server.api(f"/matches/{key}")[1]["version"] == 0
    assert guard_after({"type": "points", "points": [40, 41]}) == []
    phone.cards("2c 3s")
    assert guard_after({"type": "mark", "guard": 17}) == ["17"]
