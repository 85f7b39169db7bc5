"""Correcting a name, giving a seat to somebody else, merging two people; and who can win."""

import html
import re

import pytest

from tests.evening.table import (
    balances,
    due,
    evening,
    paid,
    pass_on,
    pay,
    played,
    press,
    submit,
)
from tests.support import Match, refusal
from tests.web.forms import posted_forms


def rename_on_the_page(match, names, answers=()):
    """The fields of the questions that the page asks."""
    fields = {"id": "renaming", "seen": match.state["version"], "players": names, **dict(answers)}
    page = submit(match.client, f"{match.page}/settings", **fields).text
    return {html.unescape(name) for name in re.findall(r'name="((?:same|alike):[^"]*)"', page)}


def test_a_new_name_corrects_the_person_in_all_of_the_evening(client):
    first = played(client, Ann=-10, Bob=10)
    second = played(client, first, Ann=10, Bob=-10)
    second.add("settings", players=["Anna", "Bob"])
    assert (first.state["players"], due(first)) == (["Anna", "Bob"], [])
    second.add("undo")
    assert first.state["players"] == ["Ann", "Bob"]


def test_a_payment_stays_with_its_payer_when_a_newcomer_takes_their_old_name(client):
    first = played(client, Marco=-10, Bob=10)
    pay(first, "Marco", "Bob", 10)
    first.add("settings", players=["Marco R", "Bob"])
    played(client, first, Marco=-1, Bob=1)
    assert (paid(first), due(first)) == ([("Marco R", "Bob", 10)], [("Marco", "Bob", 1)])
    first.add("undo")
    assert (paid(first), due(first)) == ([("Marco (2)", "Bob", 10)], [("Marco", "Bob", 1)])


def test_undo_leaves_a_name_that_has_been_corrected_again_since(client):
    first = played(client, Ann=-1, Bob=1)
    second = played(client, first, Ann=-1, Bob=1)
    first.add("settings", players=["Anna", "Bob"])
    second.add("settings", players=["Hanna", "Bob"])
    assert first.add("undo")["players"] == ["Hanna", "Bob"]


def test_a_correction_frees_the_old_name_for_another_seat(client):
    match = played(client, Ann=-10, Bob=10)
    pay(match, "Ann", "Bob", 4)
    match.add("settings", players=["Bob", "Rob"])
    assert (paid(match), due(match)) == ([("Bob", "Rob", 4)], [("Bob", "Rob", 6)])


def test_a_swap_moves_the_points_and_not_the_payments(client):
    match = played(client, Ann=-10, Bob=10)
    pay(match, "Ann", "Bob", 4)
    match.add("settings", players=["Bob", "Ann"])
    assert (paid(match), due(match)) == ([("Ann", "Bob", 4)], [("Bob", "Ann", 14)])
    match.add("undo")
    assert due(match) == [("Ann", "Bob", 6)]


@pytest.mark.parametrize(
    ("elsewhere", "payer"), [("live", "Ann"), ("deleted", "Ann"), (None, "Chi")]
)
def test_payments_go_with_a_seat_only_if_its_holder_is_left_in_no_match(client, elsewhere, payer):
    first = played(client, Chi=0, Bob=0)
    second = played(client, first, Ann=-10, Bob=10)
    third = elsewhere and played(client, second, Ann=0, Bob=0)
    if elsewhere == "deleted":
        press(third, "delete")
    pay(second, "Ann", "Bob", 4)
    second.add("settings", players=["chi", "Bob"])
    assert (balances(first)["Chi"], paid(first)) == (-10, [(payer, "Bob", 4)])
    second.add("undo")
    assert (paid(first), due(first)) == ([("Ann", "Bob", 4)], [("Ann", "Bob", 6)])
    second.add("redo")
    assert paid(first) == [(payer, "Bob", 4)]


def retyped(client, after=None):
    """Tuấn gets up, and is typed back in as Tuan."""
    match = played(client, after, Tuấn=-3, Bob=3)
    match.add("seats", players=["Bob", "Tuan"])
    match.add("points", points=[0, 4, -4])
    return match


def test_two_who_never_sat_at_one_round_become_one_player(client):
    match = retyped(client)
    pay(match, "Tuan", "Bob", 4)
    state = match.add("settings", players=["Tuấn", "Bob", "Tuấn"])
    assert (state["players"], state["seated"]) == (["Tuấn", "Bob"], [1, 0])
    assert [round["points"] for round in state["rounds"]] == [[-3, 3], [-4, 4]]
    assert (paid(match), due(match)) == ([("Tuấn", "Bob", 4)], [("Tuấn", "Bob", 3)])
    assert match.add("undo")["totals"] == [-3, 7, -4]
    assert paid(match) == [("Tuan", "Bob", 4)]


def test_two_who_sat_at_one_round_are_two_until_it_is_removed(client):
    match = played(client, Ann=-3, Anna=1, Bob=2)
    assert match.send("settings", players=["Ann", "Ann", "Bob"]).status_code == 422
    match.add("remove", round=1)
    assert match.add("settings", players=["Ann", "Ann", "Bob"])["players"] == ["Ann", "Bob"]


def test_two_who_hold_fixed_seats_are_two(client):
    match = Match(client, "scopa", ["Ann", "Anna", "Bob"])
    assert match.send("settings", players=["Ann", "Ann", "Bob"]).status_code == 422


def test_one_undo_takes_a_merge_back_in_every_match_and_one_redo_makes_it_again(client):
    first = retyped(client)
    second = played(client, first, Tuan=-1, Bob=1)
    rename_on_the_page(second, ["Tuấn", "Bob"], {"same:Tuan:Tuấn": "same"})
    assert balances(first) == {"Tuấn": -8, "Bob": 8}
    second.add("undo")
    assert balances(first) == {"Tuấn": -3, "Tuan": -5, "Bob": 8}
    second.add("redo")
    assert balances(first) == {"Tuấn": -8, "Bob": 8}


def test_a_merge_is_refused_whole_if_the_two_sat_together_in_another_match(client):
    first = played(client, Ann=-3, Anna=3)
    second = played(client, first, Anna=-1, Bob=1)
    rename_on_the_page(second, ["Ann", "Bob"], {"same:Anna:Ann": "same"})
    assert balances(first) == {"Ann": -3, "Anna": 2, "Bob": 1}


@pytest.mark.parametrize(
    ("answer", "after"),
    [("same", {"Eva": -3, "Bob": 3}), ("other", {"Ann": -1, "Eva": -2, "Bob": 3})],
)
def test_the_page_asks_who_is_meant_when_they_have_played_another_match(client, answer, after):
    second = played(client, played(client, Ann=-1, Bob=1), Ann=-2, Bob=2)
    assert rename_on_the_page(second, ["Eva", "Bob"]) == {"same:Ann:Eva"}
    assert balances(second) == {"Ann": -3, "Bob": 3}
    rename_on_the_page(second, ["Eva", "Bob"], {"same:Ann:Eva": answer})
    assert balances(second) == after


@pytest.mark.parametrize("has_paid", [True, False])
def test_in_their_only_match_the_page_asks_only_if_they_have_paid(client, has_paid):
    match = played(client, Ann=-1, Bob=1)
    if has_paid:
        pay(match, "Ann", "Bob", 1)
    assert bool(rename_on_the_page(match, ["Eva", "Bob"])) is has_paid


@pytest.mark.parametrize(
    ("known", "typed", "asks"),
    [
        ("Tuấn", "Tuan", True),
        ("Đức", "Duc", True),
        ("D'Angelo", "D’Angelo", True),
        ("Anna", "An\u200bna", True),
        ("Tuấn", "Toan", False),
        ("Dan 1", "Dan 2", False),
    ],
)
def test_the_page_asks_about_a_name_that_looks_like_another(client, known, typed, asks):
    second = played(client, played(client, **{known: -1, "Bob": 1}), Eva=-1, Bob=1)
    assert bool(rename_on_the_page(second, [typed, "Bob"])) is asks


def test_a_merge_survives_a_later_rename_on_a_phone_that_had_not_heard_of_it(client, other_phone):
    here = retyped(client)
    pay(here, "Tuan", "Bob", 4)
    last = played(client, here, Bob=0, Eva=0)
    there = pass_on(last, other_phone)
    here.add("settings", players=["Tuấn", "Bob", "Tuấn"])
    played(other_phone, there, Tuan=0, Eva=0).add("settings", players=["Tuan N", "Eva"])
    pass_on(there, client)
    pass_on(here, other_phone)
    assert due(here) == due(there) == [("Tuấn", "Bob", 3)]
    here.add("undo")
    pass_on(here, other_phone)
    assert paid(there) == [("Tuan N", "Bob", 4)]


def test_namesakes_from_two_phones_keep_their_numbers_when_a_match_is_deleted(client, other_phone):
    first = played(client, Ann=0, Bob=0)
    there = pass_on(first, other_phone)
    second = played(client, first, Dan=-1, Bob=1)
    played(other_phone, there, Dan=-7, Bob=7)
    third = pass_on(there, client)
    played(client, third, Dan=-2, Bob=2)
    assert sorted(due(first)) == [("Dan", "Bob", 3), ("Dan (2)", "Bob", 7)]
    press(second, "delete")
    assert sorted(due(first)) == [("Dan", "Bob", 2), ("Dan (2)", "Bob", 7)]


def test_a_hand_reopens_and_is_corrected_with_the_players_as_they_are_after_a_merge(client):
    match = Match(client, "fourcolour", ["Tuấn", "Bo", "Chi"], endless=True)
    match.add("points", points=[2, -1, -1])
    match.add("seats", players=["Tuan", "Bo", "Eva"])
    each = -match.add("score", closer=4, meld_points=12)["rounds"][1]["points"][1]
    match.add("settings", players=["Tuấn", "Bo", "Chi", "Tuấn", "Eva"])
    page = client.get(f"{match.page}/score/3").text
    assert re.findall(r'name="closer" value="(\d+)"\s+checked', page) == ["3"]

    correction = {"with": {"type": "score", "closer": 2, "meld_points": 12}}
    assert refusal(match.send("amend", round=3, **correction))[1] == "not_seated"
    correction["with"]["closer"] = 0
    state = match.add("amend", round=3, **correction)
    assert state["rounds"][1]["points"] == [2 * each, -each, 0, -each]
    page = client.get(f"{match.page}/score/3").text
    assert re.findall(r'name="closer" value="(\d+)"\s+checked', page) == ["0"]
    match.add("undo")
    assert match.add("undo")["rounds"][1]["points"] == [0, -each, 0, -each, 2 * each]


def test_payments_of_a_hand_reopen_in_the_columns_that_a_merge_has_left(client):
    match = Match(client, "fourcolour", ["Tuấn", "Bo", "Chi"], endless=True)
    match.add("seats", players=["Tuan", "Bo", "Eva"])
    hand = {"way": "payments", "party": 4, "direction": "gets", "amount": ["", "2", "", "5", ""]}
    submit(client, f"{match.page}/score", id="hand", type="score", **hand)
    state = match.add("settings", players=["Tuấn", "Bo", "Chi", "Tuấn", "Eva"])
    assert state["totals"] == [-5, -2, 0, 7]
    ((action, fields),) = posted_forms(client.get(f"{match.page}/score/2").text)
    sent = {name: [v for n, v in fields if n == name] for name, _value in fields}
    assert (sent["party"], sent["amount"][:2]) == (["3"], ["5", "2"])
    sent["amount"][0] = "6"
    client.post(action, data=sent)
    assert match.state["totals"] == [-6, -2, 0, 8]


def record(match):
    return {each["name"]: (each["played"], each["won"]) for each in evening(match)["people"]}


@pytest.mark.parametrize(("lowest", "points"), [(True, [3, 5]), (False, [-3, -5])])
def test_a_newcomer_who_sat_at_no_round_has_not_played(client, lowest, points):
    match = Match(client, "other", ["Ann", "Bob"], lowest_wins=lowest)
    match.add("points", points=points)
    match.add("seats", players=["Ann", "Bob", "Chi"])
    assert match.add("end")["winner"] == 0
    assert record(match) == {"Ann": (1, 1), "Bob": (1, 0), "Chi": (0, 0)}


@pytest.mark.parametrize(("played_on", "winner"), [(False, 0), (True, 1)])
def test_where_the_lowest_wins_it_is_among_those_at_the_last_round(client, played_on, winner):
    match = Match(client, "other", ["Ann", "Bob", "Chi"], lowest_wins=True)
    match.add("points", points=[1, 5, 9])
    match.add("seats", players=["Bob", "Chi"])
    if played_on:
        match.add("points", points=[0, 1, 1])
    assert match.add("end")["winner"] == winner
    assert record(match)["Ann"] == (1, int(winner == 0))


def test_where_the_highest_wins_someone_who_has_left_can(client):
    match = Match(client, "other", ["Ann", "Bob", "Chi"])
    match.add("points", points=[9, 5, 1])
    match.add("seats", players=["Bob", "Chi"])
    match.add("points", points=[0, 1, 1])
    assert match.add("end")["winner"] == 0


@pytest.mark.parametrize(("lowest", "winner"), [(True, 0), (False, 1)])
def test_in_a_match_without_rounds_everyone_has_played(client, lowest, winner):
    match = Match(client, "other", ["Ann", "Bob"], lowest_wins=lowest)
    match.add("adjust", points=[3, 5])
    assert match.add("end")["winner"] == winner
    assert [games for games, _won in record(match).values()] == [1, 1]


def test_a_merge_is_not_half_undone_once_another_match_has_gone_on(client):
    first = retyped(client)
    pay(first, "Tuan", "Bob", 4)
    second = played(client, first, Tuan=-1, Bob=1)
    apart = balances(first), paid(first)
    client.get(second.page)
    submit(client, "/records/name?of=Tuan", name="Tuấn")
    first.add("points", points=[0, 0])
    together = balances(first), paid(first)
    assert refusal(second.send("undo"))[:2] == (409, "played_on_as_one")
    assert (balances(first), paid(first)) == together != apart
    first.add("undo")
    second.add("undo")
    assert (balances(first), paid(first)) == apart
