"""Asking changes nothing."""

from random import Random

import pytest
from playwright.sync_api import expect

from referee.games import GAMES

# Everything in reach, but for what leaves the page or submits a form.
TAP = """(chance) => {
  const controls = [...document.querySelectorAll(
    "main :is(button[type=button]:not([data-clear], [data-typing]), [type=radio], [type=checkbox])"
  )].filter((control) => control.offsetParent);
  const others = controls.filter((control) => !control.closest(".deck"));
  const some = chance[0] < 0.5 && others.length ? others : controls;
  some[Math.floor(chance[1] * some.length)]?.click();
}"""
BEFORE = {
    "guardia": [{"type": "mark", "guard": "5d Rc", "briscola": "c", "scopa": 0}],
    "followed": [{"type": "deal", "guard": "5d Rc", "table": "2b 3s"}],
    "scopa": [{"type": "mark", "scopa": 1}],
}


def prepared(server, game, *entries):
    key = server.match(game)["key"]
    for number, entry in enumerate(entries):
        assert server.api(f"/matches/{key}/entries", {"id": number, **entry})[0] == 201
    return key


@pytest.mark.parametrize("kind", [*GAMES, "followed"])
def test_no_tap_on_a_question_or_an_unsaved_form_moves_the_match(phone, server, kind):
    game, random = kind if kind in GAMES else "guardia", Random(kind)
    scored = {"type": "points", "points": [0, 0]}
    key = prepared(server, game, scored, *BEFORE.get(kind, []), scored, {"type": "undo"})
    before = server.api(f"/matches/{key}")[1]
    pages = [f"ask/{name}" for name in GAMES[game].pages if name != "score"]
    pages += ["follow/accuso", "follow/play?play=Ac"] if kind == "followed" else []
    pages += ["follow/deal"] if kind == "guardia" else []
    for page in (*pages, "score", "score/1", "adjust"):
        phone.open(f"/m/{key}/{page}")
        phone._ready("main")
        for _ in range(6):
            with phone.page.expect_response(lambda sent: "x-fragment" in sent.request.headers):
                for _ in range(5):
                    phone.page.evaluate(TAP, [random.random(), random.random()])
                phone.page.dispatch_event("[data-question]", "input")
    phone.open(f"/m/{key}")
    assert server.api(f"/matches/{key}")[1] == before
    phone.sees("Redo")


def test_an_accuso_counts_only_once_noted_and_one_undo_takes_it_all(phone, server):
    key = prepared(server, "guardia")
    phone.open(f"/m/{key}/ask/accuso")
    phone.cards("5d Rc 5s Rb")
    phone.choose(suit="b")
    phone.sees("It makes bastoni the briscola")
    phone.tap("header >> text=Check a play")
    phone.play("2b", on="7d")
    phone.sees("The 2 takes nothing")
    phone.tap("text=Note the guard")
    expect(phone.page.locator(".notes")).to_have_count(0)
    phone.tap("header >> text=Accuso")
    phone.cards("5s Rb")
    phone.choose(suit="b")
    phone.tap("text=Note it for Bea", "#undo")
    phone.sees("Redo")
    marks = server.api(f"/matches/{key}")[1]["marks"]
    assert marks == {"guard": ["5d", "Rc"], "briscola": None, "scope": [0, 0], "accusi": [0, 0]}


def test_start_again_resets_the_steppers(phone, server):
    phone.open(f"/m/{prepared(server, 'guardia', *BEFORE['guardia'])}/score")
    phone.tap("[aria-label='Scope, Ada: +1']")
    expect(phone.page.locator("[name=scope]").first).to_have_value("2")
    phone.tap(".menu summary", ".menu [data-clear]")
    expect(phone.page.locator("[name=scope]").first).to_have_value("1")


def test_giving_up_stops_following(phone, server):
    key = prepared(server, "guardia", *BEFORE["followed"])
    phone.open(f"/m/{key}/follow")
    phone.tap(".menu summary", "text=Give up and count at the end")
    phone.sees("Deal 1", "h1")
    assert server.api(f"/matches/{key}")[1]["deal"] is None


def test_a_correction_asks_about_the_later_deals(phone, server):
    deals = ({"type": "points", "points": each} for each in ([130, 60], [100, 70], [10, 150]))
    phone.open(f"/m/{prepared(server, 'guardia', *deals)}/score/1")
    phone.type_points(160)
    phone.sees("Ada had already won at Deal 2")
    phone.tap("#remove-later")
    phone.sees("Ada wins")
