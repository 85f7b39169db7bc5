"""A match has one result, and no error comes before the input is complete."""

import re

import pytest
from werkzeug.datastructures import MultiDict

from tests.support import Match, csrf_token, refusal
from tests.web.forms import posted_forms


@pytest.fixture
def match(client):
    match = Match(client)
    for points in ([130, 60], [100, 70], [10, 150]):
        match.add("points", points=points)
    return match


def submit(match, page, **button):
    action, fields = posted_forms(match.client.get(match.page + page).text)[-1]
    return match.client.post(action, data=MultiDict([*fields, *button.items()]))


@pytest.mark.parametrize(
    ("choice", "totals", "winner"), [("remove", [260, 130], "Ada"), ("keep", [270, 280], "Bea")]
)
def test_a_correction_that_ends_the_match_earlier_asks_once(match, choice, totals, winner):
    correction = "/score/1?way=points&points=160&points=60"
    asked = submit(match, correction)
    assert (asked.status_code, match.state["version"]) == (409, 3)
    assert "Ada had already won at Deal 2" in asked.text
    submit(match, correction, if_won_earlier=choice)
    assert match.state["totals"] == totals
    for page in ("", "/result.svg"):
        shown = match.client.get(match.page + page).text
        assert (f"{winner} wins" in shown, "already won" in shown) == (True, False)
    assert f"won by {winner}" in match.client.get("/history").text
    file = match.client.get(f"{match.api}/export").json
    assert match.client.post("/api/v1/matches/import", json=file).json["totals"] == totals
    assert match.add("undo")["totals"] == [240, 280]


@pytest.mark.parametrize(
    ("points", "rules", "order"),
    [
        ([1, 9], {}, "Ada Bea"),
        ([1, 9, 5], {}, "Bea Cyd Ada"),
        ([5, 9, 1], {"lowest_wins": True}, "Cyd Ada Bea"),
    ],
)
def test_a_result_of_three_or_more_is_in_order_of_rank(client, points, rules, order):
    match = Match(client, "other", ["Ada", "Bea", "Cyd"][: len(points)], rules=rules)
    match.add("points", points=points)
    match.add("end")
    for page, name in ("", r"</b><bdi>(\w+)<"), ("/result.svg", r'<text x="28"[^>]*>(\w+)<'):
        assert re.findall(name, client.get(match.page + page).text) == order.split()


def test_one_point_less_asks_nothing_and_a_program_keeps_the_later_deals(match):
    assert submit(match, "/score/1?way=points&points=150&points=60").status_code == 303
    amended = match.add("amend", round=1, **{"with": {"type": "points", "points": [151, 60]}})
    assert amended["totals"] == [261, 280]


def test_a_lower_target_and_a_removed_penalty_ask_too(match):
    form = {"csrf_token": csrf_token(match.client, match.page), "id": "x", "target": 200}
    form |= {"players": ["Ada", "Bea"], "seen": 3}
    assert "Keep the later ones" in match.client.post(f"{match.page}/settings", data=form).text
    match.client.post(f"{match.page}/settings", data=form | {"if_won_earlier": "remove"})
    assert (match.state["totals"], match.state["winner"]) == ([230, 130], 0)

    other = Match(match.client, "scopa")
    other.add("adjust", points=[-5, 0])
    for points in ([11, 0], [0, 3]):
        other.add("points", points=points)
    assert refusal(other.send("remove", round=1, if_won_earlier="ask"))[:2] == (409, "won_earlier")
    submit(other, "/round/1?remove", if_won_earlier="remove")
    assert other.state["totals"] == [11, 0]


def test_an_ended_match_stays_ended_and_keeps_its_target(client):
    match = Match(client)
    for _ in range(3):
        match.add("points", points=[41, 40])
    submit_end = (form for form in posted_forms(client.get(match.page).text))
    client.post(match.page, data=next(dict(f) for _, f in submit_end if ("type", "end") in f))
    state = match.add("remove", round=3)
    assert (state["winner"], state["target"], state["hands"]) == (0, 251, None)
    assert match.add("settings", players=["Zoë", "Bea"])["winner"] == 0
    assert refusal(match.send("end"))[1] == "match_over"
    assert [match.add("undo")["winner"] for _ in range(3)] == [0, 0, None]
    match.add("redo")
    assert match.add("settings", target=351)["winner"] is None


@pytest.mark.parametrize(
    ("game", "asked", "words", "shown"),
    [
        ("guardia", "way=cards&pile=7d&scope=1&scope=0", "Count again", False),
        ("scopa", "way=cards&side=1&pile=7d&scope=0&scope=1", "Count again", False),
        ("guardia", "way=cards&pile=7d+7c&scope=0&scope=19", "too many", True),
        ("briscola", "way=counts&card_points=1", "exactly 1", False),
        ("briscola", "way=counts&card_points=119", "exactly 1", True),
        ("guardia", "way=points&points=42&points=3", "No deal hands out", False),
        ("guardia", "way=points&points=42&points=31", "No deal hands out", True),
    ],
)
def test_what_more_taps_could_put_right_is_no_error(client, game, asked, words, shown):
    assert (words in client.get(f"{Match(client, game).page}/score?{asked}").text) == shown


def test_save_says_what_the_form_kept_quiet_about(client):
    assert "Count again" in submit(Match(client), "/score?way=cards&pile=7d&scope=1&scope=0").text
    unusual = submit(Match(client), "/score?way=points&points=42&points=3")
    assert "No deal hands out 45" in unusual.text


@pytest.mark.parametrize(("guard", "most"), [("5d 5c", 1), ("22", 1), ("5d Rc", 3)])
def test_a_score_holds_no_more_accusi_than_its_guard_allows(client, guard, most):
    match = Match(client)
    match.add("mark", guard=guard)
    assert refusal(match.send("score", pile="7d Ac", accusi=[most, 1]))[1] == "too_many_accusi"
    match.add("score", pile="7d Ac", accusi=[most, 0])
    too_many = {"with": {"type": "score", "pile": "7d Ac", "accusi": [most, 1]}}
    assert refusal(match.send("amend", round=2, **too_many))[1] == "too_many_accusi"
    match.add("score", pile="7d Ac", accusi=[2, 1])


def test_a_followed_deal_knows_where_its_cards_have_gone(client):
    match = Match(client)
    match.add("deal", guard="5d Rc", table="2b 3s")
    match.add("play", play="Ac", take="2b 3s")
    for asked, gone in {"play=Ac&table=4d": True, "play=Ab&table=2b": True}.items():
        assert ("already been seen" in client.get(f"{match.page}/ask/check?{asked}").text) == gone
    assert "takes 1 card" in client.get(f"{match.page}/ask/check?play=Ab&table=4d").text
    submit(match, "/ask/accuso?cards=5s+Rs&suit=s")
    assert (match.state["deal"]["briscola"], match.state["deal"]["accusi"]) == ("s", [1, 0])


def test_a_form_is_not_told_of_a_correction_made_before_it_was_opened(client):
    match = Match(client, "fourcolour")
    match.add("points", points=[3, -3])
    match.add("amend", round=1, **{"with": {"type": "points", "points": [4, -4]}})
    match.add("seats", players=["Bea", "Ada"])
    page = client.get(f"{match.page}/score?after=%231").text
    assert ("The players have changed" in page, "Corrected to" in page) == (True, False)


@pytest.mark.parametrize(
    ("steps", "told"),
    [(["undo"], True), (["undo", "redo"], False), (["undo", "redo", "undo"], True)],
)
@pytest.mark.parametrize(
    "then", [{"type": "adjust", "points": [1, -1]}, {"type": "mark", "guard": 9}]
)
def test_a_late_save_is_told_of_an_undo_whatever_came_after_it(client, steps, told, then):
    match = Match(client)
    match.add("points", points=[50, 31])
    match.add("points", points=[40, 41])
    for step in steps:
        match.add(step)
    match.add(**then)
    late = match.send("points", points=[30, 51], after="#0")
    message = late.json["error"]["message"]
    assert (late.status_code, message.count("Undone: the score Ada 40, Bea 41")) == (409, told)
