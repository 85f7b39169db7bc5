"""A save belongs to one deal and happens once."""

import json
from contextlib import suppress
from random import Random

import pytest
from playwright.sync_api import Error, expect

from tests.support import ROOT

ENTRIES = "**/entries"
DEALT = {"id": "dealt", "type": "deal", "guard": "5d 5c", "table": "3d 4b"}
STEPS = ["edit", *["edit and save"] * 3, "cut", "cut", "reload", "another phone"]


@pytest.fixture
def key(server):
    return server.match("scopa", target=10_000)["key"]


def enter(server, key, id, type="points", **fields):
    assert server.api(f"/matches/{key}/entries", {"id": id, "type": type, **fields})[0] == 201


def rounds(server, key):
    return [round["points"] for round in server.api(f"/matches/{key}")[1]["rounds"]]


def typed(phone):
    return [box.input_value() for box in phone.page.locator("[name=points]").all()]


def kept(phone):
    stored = phone.page.evaluate("({ ...localStorage })")
    return [json.loads(text) for name, text in stored.items() if name.startswith("slip:")]


@pytest.mark.parametrize("seed", range(4))
def test_any_evening_keeps_each_save_once_and_on_its_own_deal(phone, server, key, seed):
    """Each edit types the number of the deal that the screen names, and a serial number."""
    random, page, saved, line = Random(seed), phone.page, set(), ["up"]

    def carry(route):
        if line[0] == "answer lost":
            server.api(f"/matches/{key}/entries", route.request.post_data_json)
        route.continue_() if line[0] == "up" else route.abort()

    def reopen():
        """Whatever the page is doing. A slip that goes through leads on to its sheet."""
        with suppress(Error):
            phone.open(f"/m/{key}/score")
        while line[0] == "up" and not is_idle():
            with suppress(Error):
                phone.open(f"/m/{key}/score")
        phone._ready("main")

    def is_idle():
        with suppress(Error):
            page.wait_for_function(NONE_WAITING)
            return "/score" in page.url and page.locator(".leaving").count() == 0

    page.route(ENTRIES, carry)
    saving_here = reopen()
    for serial, step in enumerate(["edit and save", *random.choices(STEPS, k=25)], 100):
        if step == "cut":
            line[0] = random.choice(["down", "answer lost"]) if line[0] == "up" else "up"
        elif step == "another phone":
            enter(server, key, str(serial), points=[0, serial])
        elif step == "reload" or saving_here or page.locator("#anyway").count():
            saving_here = reopen()
        if step.startswith("edit") and page.locator("form:not(.locked) #save").count():
            number = page.inner_text("h1").removeprefix("Deal ")
            assert typed(phone)[0] in ("", number)
            if saving_here := page.evaluate(FILL, [number, serial, step != "edit"]):
                saved.add(serial)
                if serial == 100 or (line[0] == "up" and random.random() < 0.5):
                    is_idle()  # else the next step cuts in
    line[0] = "up"
    reopen()
    ours = {
        points[1]: (points[0], n) for n, points in enumerate(rounds(server, key), 1) if points[0]
    }
    assert len(ours) == sum(points[0] > 0 for points in rounds(server, key)) > 0
    assert all(named == landed for named, landed in ours.values())
    assert ours.keys() <= saved
    # What was refused stays in sight, until this phone saves a later deal.
    held = "".join(slip["values"] for slip in kept(phone))
    assert all(f"points={serial}" in held for serial in saved if serial > max(ours))


NONE_WAITING = """() => !Object.values(localStorage).join().includes('"waiting"')"""
FILL = """([number, serial, saving]) => {
  document.querySelector("[name=way][value=points]").checked = true;
  const boxes = document.querySelectorAll("[name=points]");
  [boxes[0].value, boxes[1].value] = [number, serial];
  document.querySelector("[name=warned]").value = `${number} ${serial}`;
  boxes[0].dispatchEvent(new Event("input", { bubbles: true }));
  const button = saving && document.querySelector("#save");
  if (button) button.click();
  return Boolean(button);
}"""


def test_a_waiting_score_never_opens_as_the_next_deal(phone, server, key):
    phone.open(f"/m/{key}/score")
    phone.type_points(3, 1)
    sent = []
    phone.page.route(
        ENTRIES, lambda route: sent.append(route.request.post_data_json) or route.abort()
    )
    phone.tap("#save")
    phone.sees("Waiting", "#outbox")
    phone.open(f"/m/{key}")
    server.api(f"/matches/{key}/entries", sent[0])  # it arrives, and its answer does not
    phone.tap("#score")
    phone.sees("Deal 2", "h1")
    phone.page.unroute(ENTRIES)
    expect(phone.page.locator("#outbox")).to_be_empty()
    assert (typed(phone), rounds(server, key)) == (["", ""], [[3, 1]])


def test_a_second_tap_does_not_save_over_another_phone(phone, server, key):
    phone.page.route("**/version", lambda route: route.abort())
    phone.open(f"/m/{key}/score")
    phone.type_points(1, 3)
    phone.sees("1 · Bea 3", "#save")
    enter(server, key, "first", points=[1, 3])
    phone.double_tap("#save", lambda: phone.sees("Recorded: Ada 1, Bea 3", "#news"))
    assert rounds(server, key) == [[1, 3]]
    phone.tap("text=Save as deal 2")
    phone.sees_totals(2, 6)


def test_a_draft_comes_back_announced_and_only_on_its_own_deal(phone, server, key):
    for id in "123":
        enter(server, key, id, points=[1, 1])
    phone.open(f"/m/{key}/score")
    phone.type_points(4, 0)
    phone.tap(".back", "#score")
    phone.sees("This is what you had entered")
    expect(phone.page.locator("#resumed")).to_be_visible()
    phone.tap(".back", "text=Deal 2", "#remove", "text=Score deal 3")
    phone.sees("Not saved: Ada – Bea · Deal 4", "#outbox")
    assert typed(phone) == ["", ""]
    phone.type_points(2, 2)
    phone.save()
    phone.tap("text=Score deal 4")
    phone.sees("Deal 4", "h1")
    assert (typed(phone), kept(phone)) == (["", ""], [])

    phone.open(f"/m/{key}/score/1")
    phone.tap(
        ".keypad [value='9']", ".back", "text=Deal 1", "#amend", "#resumed >> text=Start again"
    )
    expect(phone.page.locator("[name=points]").first).to_have_value("1")


def test_a_draft_is_announced_in_sight_after_a_reload_far_down_the_form(new_phone, server):
    phone = new_phone(size=(320, 480))
    phone.open(f"/m/{server.match()['key']}/score?way=counts")
    phone.choose(cards=0, knaves=2)
    assert phone.page.evaluate("scrollY") > 0
    phone.page.wait_for_url("**/score?id=*")
    phone.page.reload()
    expect(phone.page.locator("[name=knaves][value='2']")).to_be_checked()
    expect(phone.page.locator("#resumed")).to_be_in_viewport(ratio=1)


def test_a_rename_or_a_mark_refuses_no_save(phone, server, key):
    phone.open(f"/m/{key}/score")
    phone.type_points(3, 1)
    phone.page.route(ENTRIES, lambda route: route.abort())
    phone.tap("#save")
    phone.sees("Waiting", "#outbox")
    enter(server, key, "1", "settings", players=["Zoë", "Bea"])
    enter(server, key, "2", "mark", scopa=0)
    phone.page.unroute(ENTRIES)
    phone.sees_totals(3, 1)


@pytest.mark.parametrize("format", [1, 2])
def test_what_a_release_left_on_a_phone_goes_through_or_opens(phone, server, key, format):
    other = server.match("scopa")["key"]
    stored = (ROOT / f"tests/browser/phone-format-{format}.json").read_text(encoding="utf-8")
    stored = stored.replace("ORIGIN", phone.origin).replace("KEY", key).replace("OTHER", other)
    phone.open("/nowhere")
    phone.page.evaluate("(stored) => Object.assign(localStorage, stored)", json.loads(stored))
    phone.open(f"/m/{key}")
    phone.sees_totals(3, 1)
    phone.open(f"/m/{other}/score")
    phone.tap("#outbox >> text=Open", "text=Save as deal 1")
    phone.sees_totals(2, 4)


def test_cards_tapped_while_one_is_being_sent_keep_their_order(phone, server):
    key, held = server.match()["key"], []
    server.api(f"/matches/{key}/entries", DEALT)
    phone.open(f"/m/{key}/follow")
    phone.page.route(ENTRIES, lambda route: held.append(route), times=1)
    phone.tap("#key-2d", "#key-Ac", "#key-2s", "#key-3s")
    held[0].continue_()
    phone.tap("text=Record the play")  # the Asso has a choice, and the rest wait for it
    phone.sees("Bea lays down the 3 of spade", "#story")
    deal = server.api(f"/matches/{key}")[1]["deal"]
    assert (deal["plays"], deal["table"]) == (4, ["2s", "3s"])


def test_a_hand_goes_on_where_it_was_left(phone, server):
    phone.open(f"/m/{server.match('fourcolour')['key']}/score")
    phone.choose(way="cards")
    phone.cards("rR")
    phone.tap(".shortcuts [value='rR rR rR']")
    phone.tap("[data-zone=hand] .zone-name")
    phone.cards("yH")
    phone.tap(".back", "#score")
    phone.cards("wC")
    expect(phone.page.locator("[name=hand]")).to_have_value("yH wC")


def test_an_overtaken_briscola_deal_is_compared_by_card_points(phone, server):
    key = server.match("briscola")["key"]
    phone.open(f"/m/{key}/score")
    phone.choose(way="counts")
    phone.tap(".keypad [value='6']", ".keypad [value='0']")
    enter(server, key, "other", "score", way="counts", card_points=[59, 61])
    phone.sees("Recorded: Ada 59, Bea 61", "#news")
