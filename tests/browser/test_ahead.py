"""A verdict is asked for as the finger lands, and nothing changes until it lifts."""

import time
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect

CHECK = "/guardia/check?guard=Rd+Rc&play=6c&table=6d+2s&take=6d"
FORM = "[...new FormData(document.querySelector('[data-question]'))]"
TAPS = {
    "key": (CHECK, "", ".deck [value='3d']"),
    "dimmed key": (CHECK, "", ".deck [value='6d']"),
    "table card": (CHECK, "", "[data-zone=table] [value='2s']"),
    "guard cards": (CHECK, "", "[data-copy]"),
    "suit": (f"{CHECK}&briscola=d", "", "[name=briscola][value=c]"),
    "tick": ("/scopa/check?play=7c&table=7d&take=7d", "", "[name=last_play]"),
    "stepper": ("/guardia/score?way=cards&pile=7d", "", "[data-step='1']"),
    "number pad": ("/briscola/score?way=counts", "", ".keypad [value='7']"),
    "card of a meld": ("/fourcolour/score", "rK", ".deck [value=rA]"),
    "whole meld": ("/fourcolour/score", "rK", "[data-more='rA rE']"),
}


def is_verdict(request):
    return "x-fragment" in request.headers


@contextmanager
def asking_ahead(phone, selector, **lift):
    """The finger stays down until the request has gone."""
    with ExitStack() as finger:
        with phone.page.expect_request(is_verdict):
            finger.enter_context(phone.pressing(phone.middle_of(selector), **lift))
        yield


def begin(phone, path, cards):
    phone.open(path)
    if cards:
        with phone.page.expect_request(is_verdict):
            phone.cards(cards)
    phone.page.clock.set_fixed_time(time.time())  # a busy machine must not outlast the tap
    asked = []
    phone.page.on("request", lambda request: is_verdict(request) and asked.append(request.url))
    return asked


@pytest.mark.parametrize(("path", "cards", "selector"), TAPS.values(), ids=TAPS)
def test_a_tap_asks_once_and_before_the_finger_lifts(phone, path, cards, selector):
    asked = begin(phone, path, cards)
    before = phone.page.evaluate(FORM)
    with asking_ahead(phone, selector):
        assert phone.page.evaluate(FORM) == before
    phone.page.wait_for_url(asked[0])
    assert phone.page.evaluate(FORM) != before
    assert len(asked) == 1


@pytest.mark.parametrize(("path", "cards", "selector"), TAPS.values(), ids=TAPS)
def test_a_touch_that_is_no_tap_changes_nothing(phone, path, cards, selector):
    asked = begin(phone, path, cards)
    before = phone.page.evaluate(FORM)
    for _ in range(2):
        with asking_ahead(phone, selector, then="touchCancel"):
            pass
    assert phone.page.evaluate(FORM) == before
    assert asked[0] == asked[1]


def test_a_verdict_asked_ahead_serves_no_other_edit_and_no_later_one(phone):
    asked = begin(phone, CHECK, "")
    for touched, pressed, seconds in (("3d", "4d", 0), ("5d", "5d", 60)):
        with asking_ahead(phone, f".deck [value='{touched}']", then="touchCancel"):
            pass
        phone.page.clock.set_fixed_time(time.time() + seconds)
        phone.page.locator(f".deck [value='{pressed}']").press("Enter")
    phone.sees("not higher than the 6 of denari")
    assert [url[-2:] for url in asked] == ["3d", "4d", "5d", "5d"]


def test_a_touch_that_is_no_tap_leaves_the_remembered_guard(phone):
    phone.start("guardia", "Ada", "Bea")
    phone.tap("#check")
    phone.cards("Rd Rc 6c 3d")
    phone.sees("guard of 20")
    with phone.pressing(phone.middle_of("[data-zone=guard] .card"), then="touchCancel"):
        phone.page.wait_for_timeout(200)
    phone.tap(".back", "#check")
    expect(phone.page.locator("[data-zone=guard] .card")).to_have_count(2)


def test_a_request_that_fails_under_the_finger_is_tried_again(phone):
    phone.open(CHECK)
    phone.page.route("**/guardia/check?*", lambda route: route.abort())
    with asking_ahead(phone, ".deck [value='3d']"):
        phone.page.wait_for_timeout(100)
    phone.sees("No connection")
    phone.page.unroute("**/guardia/check?*")
    phone.sees("6 + 6 + 3 = 15")
