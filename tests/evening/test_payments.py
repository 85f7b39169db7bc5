"""Nothing but a payment changes what has been paid."""

from itertools import combinations
from random import Random

import pytest

from referee.evening.transfers import Transfer, remaining
from referee.match import limits
from tests.evening.table import (
    balances,
    due,
    evening,
    paid,
    pass_on,
    pay,
    phone,
    played,
    press,
    submit,
)
from tests.support import Match, refusal
from tests.web.forms import posted_forms


@pytest.fixture
def match(client):
    return played(client, Ann=-10, Bob=10)


@pytest.mark.parametrize(
    ("amount", "left"),
    [(9.99, [("Ann", "Bob", 0.01)]), (10, []), (10.01, [("Bob", "Ann", 0.01)])],
)
def test_any_amount_comes_off_what_is_owed_and_leaves_the_balance(match, amount, left):
    pay(match, " ann", "BOB", amount)
    assert (due(match), paid(match)) == (left, [("Ann", "Bob", amount)])
    assert balances(match) == {"Ann": -10, "Bob": 10}


def test_deleting_the_match_that_a_payment_was_sent_to_leaves_the_payment(client, match):
    later = played(client, match, Chi=-3, Dan=3)
    pay(later, "Ann", "Bob", 10)
    press(later, "delete")
    assert client.get(later.api).status_code == 404
    assert (due(match), paid(match)) == ([], [("Ann", "Bob", 10)])


def test_deleting_a_match_that_was_paid_for_makes_a_refund_due_until_it_is_restored(client, match):
    later = played(client, match, Chi=0, Dan=0)
    pay(match, "Ann", "Bob", 10)
    press(match, "delete")
    assert due(later) == [("Bob", "Ann", 10)]
    assert "Bob refunds Ann 10" in client.get(f"{later.page}/settle").text
    press(match, "restore")
    assert due(later) == []


def test_phones_agree_on_a_match_that_was_deleted_at_two_lengths(client, tmp_path):
    match = played(client, Ann=0, Bob=0)
    ahead = pass_on(short := played(client, match, Ann=-1, Bob=1), phone(tmp_path / "ahead"))
    ahead.add("points", points=[-2, 2])
    witness = pass_on(ahead, phone(tmp_path / "witness"))
    first = pass_on(match, phone(tmp_path / "third"))
    played(client, short, Ann=0, Bob=0)
    lasts = [pass_on(match, each.client) for each in (ahead, witness, first)]
    press(ahead, "delete")
    press(short, "delete")
    pass_on(match, first.client)
    pass_on(lasts[1], client)  # the longer log, before it was deleted
    pass_on(lasts[0], first.client)  # and after
    pass_on(lasts[2], client)
    pass_on(match, first.client)
    assert due(match) == due(lasts[2]) == []


def test_what_is_owed_at_cards_is_no_refund(client, match):
    assert "Ann pays Bob 10" in client.get(f"{match.page}/settle").text


def test_undo_takes_back_the_round_and_a_payment_costs_no_redo(match):
    pay(match, "Ann", "Bob", 4)
    assert match.add("undo")["totals"] == [0, 0]
    assert due(match) == [("Bob", "Ann", 4)]
    pay(match, "Ann", "Bob", 1)
    match.add("redo")
    assert due(match) == [("Ann", "Bob", 5)]


def test_a_payment_changes_the_evenings_version_and_not_the_matchs(client, match):
    seen = [client.get(f"{match.api}/version").json]
    for type, fields in (
        ("paid", {"id": "cash", "payer": "Ann", "payee": "Bob", "amount": 1}),
        ("unpaid", {"payment": "cash"}),
    ):
        match.add(type, **fields)
        seen.append(client.get(f"{match.api}/version").json)
    assert [each["version"] for each in seen] == [1, 1, 1]
    assert len({each["evening"] for each in seen}) == 3


def test_each_payment_is_taken_back_by_itself_from_any_match(client, match):
    for amount in (1, 2, 3):
        pay(match, "Ann", "Bob", amount, id=f"cash {amount}")
    played(client, match, Chi=0, Dan=0).add("unpaid", payment="cash 2")
    assert [each["id"] for each in evening(match)["paid"]] == ["cash 1", "cash 3"]
    assert due(match) == [("Ann", "Bob", 6)]


def test_a_known_id_adds_nothing_in_any_match_even_once_it_is_taken_back(client, match):
    later = played(client, match, Ann=0, Bob=0)
    cash = {"id": "cash", "payer": "Ann", "payee": "Bob", "amount": 4}
    assert [each.send("paid", **cash).status_code for each in (match, later)] == [201, 200]
    assert paid(match) == [("Ann", "Bob", 4)]
    assert [match.send("unpaid", payment="cash").status_code for _ in "12"] == [201, 200]
    assert (match.send("paid", **cash).status_code, paid(match)) == (200, [])


def test_another_evenings_payment_cannot_be_taken_back(client, match):
    pay(match, "Ann", "Bob", 4, id="cash")
    response = played(client, Ann=-1, Bob=1).send("unpaid", payment="cash")
    assert refusal(response) == (422, "no_such_payment", "payment")


@pytest.mark.parametrize(
    ("fault", "code"),
    [
        ({"payer": "Chi"}, "not_in_the_evening"),
        ({"payee": "Chi"}, "not_in_the_evening"),
        ({"payee": "ANN"}, "pays_themselves"),
        ({"payee": ""}, "missing"),
        ({"amount": 0}, "not_an_amount"),
        ({"amount": -1}, "not_an_amount"),
    ],
)
def test_a_bad_payment_is_refused(match, fault, code):
    response = match.send("paid", **{"payer": "Ann", "payee": "Bob", "amount": 1} | fault)
    assert (refusal(response), paid(match)) == ((422, code, *fault), [])


def test_a_watcher_cannot_pay(client, match):
    cash = {"id": "cash", "type": "paid", "payer": "Ann", "payee": "Bob", "amount": 1}
    response = client.post(f"/api/v1/matches/{match.watch_key}/entries", json=cash)
    assert (response.status_code, paid(match)) == (403, [])


def test_making_the_first_listed_payment_leaves_the_others(client):
    match = played(client, Ann=-5, Bob=-1, Chi=1, Dan=1, Eva=4)
    listed = due(match)
    assert len(listed) == 3
    while listed:
        pay(match, *listed.pop(0))
        assert due(match) == listed


def test_one_tap_marks_all_as_paid_and_a_second_adds_nothing(client):
    match = played(client, Ann=-5, Bob=-1, Chi=6)
    listed, forms = due(match), posted_forms(client.get(f"{match.page}/settle").text)
    action, fields = max(forms, key=lambda form: len(form[1]))
    for _tap in "12":
        client.post(action, data={name: [v for n, v in fields if n == name] for name, _ in fields})
        assert (due(match), paid(match)) == ([], listed)


def most_groups(owed):
    """Into how many groups that sum to zero these can be parted, by trying every way."""
    best = 0
    for size in range(1, len(owed)):
        for others in combinations(range(1, len(owed)), size):
            if owed[0] + sum(owed[at] for at in others) == 0:
                rest = [n for at, n in enumerate(owed) if at and at not in others]
                best = max(best, 1 + most_groups(rest))
    return best


@pytest.mark.parametrize("seed", range(4))
def test_listed_payments_are_the_fewest_and_stay_as_they_are_while_they_are_made(seed):
    random = Random(seed)
    for _table in range(100):
        owed = [random.randint(-6, 6) for _person in range(random.randint(1, 7))]
        owed, made = [*owed, -sum(owed)], []
        while listed := remaining(tuple(owed), made):
            open_ = [n for n in owed if n]
            assert len(listed) == len(open_) - most_groups(open_)
            for person, sum_ in enumerate(owed):
                assert sum_ == sum(n * ((to == person) - (by == person)) for by, to, n in listed)
            odd = Transfer(*random.sample(range(len(owed)), 2), random.randint(1, 4))
            made.append(cash := odd if random.random() < 0.2 else random.choice(listed))
            owed[cash.payer] += cash.amount
            owed[cash.payee] -= cash.amount
            if cash in listed:
                assert remaining(tuple(owed), made) == [each for each in listed if each != cash]
        assert not any(owed)


def test_the_stake_is_set_and_undone_in_every_match_or_none(client, match):
    later = played(client, match, stake=3, Ann=-1, Bob=1)
    submit(client, f"{match.page}/settle", stake="0.5")
    assert due(match) == [("Ann", "Bob", 5.5)]
    later.add("undo")
    assert (match.state["stake"], later.state["stake"]) == (1, 3)
    later.add("redo")
    assert (match.state["stake"], later.state["stake"]) == (0.5, 0.5)


def test_undo_leaves_a_stake_that_has_been_set_again_since(client, match):
    later = played(client, match, Ann=-1, Bob=1)
    submit(client, f"{match.page}/settle", stake="2")
    match.add("settings", stake=5)
    later.add("undo")
    assert (match.state["stake"], later.state["stake"]) == (5, 1)


def test_the_page_asks_before_it_changes_the_stake_of_a_match_that_is_paid_for(client, match):
    pay(match, "Ann", "Bob", 10)
    assert "Change it anyway" in submit(client, f"{match.page}/settle", stake="2").text
    assert due(match) == []
    submit(client, f"{match.page}/settle", stake="2", anyway="2")
    assert due(match) == [("Ann", "Bob", 10)]


@pytest.mark.parametrize(("stake", "listed"), [(2, True), (None, False)])
def test_an_earlier_debt_is_listed_if_that_evening_was_for_money(client, stake, listed):
    client.get(played(client, stake=stake, Ann=-10, Bob=10).page)
    client.get((tonight := played(client, Ann=0, Bob=0)).page)
    assert ("Still open from" in client.get(f"{tonight.page}/settle").text) is listed


def test_an_evening_takes_so_many_payments_and_one_that_has_more_opens(client, match, monkeypatch):
    assert limits.PAYMENTS == 1000
    monkeypatch.setattr(limits, "PAYMENTS", 2)
    for id in "ab":
        pay(match, "Ann", "Bob", 1, id=id)
    cash = {"payer": "Ann", "payee": "Bob", "amount": 1}
    assert refusal(match.send("paid", **cash))[:2] == (409, "too_many_payments")
    assert match.send("paid", id="b", **cash).status_code == 200
    monkeypatch.setattr(limits, "PAYMENTS", 1)
    assert len(imported(match)["paid"]) == 2
    match.add("unpaid", payment="a")
    assert due(match) == [("Ann", "Bob", 9)]


def test_an_evening_takes_so_many_matches_and_one_that_has_more_opens(client, match, monkeypatch):
    assert limits.EVENING_MATCHES == 200
    monkeypatch.setattr(limits, "EVENING_MATCHES", 2)
    body = {"game": "scopa", "players": ["Ann", "Bob"], "after": Match(client, after=match.key).key}
    assert refusal(client.post("/api/v1/matches", json=body)) == (409, "evening_full", "after")
    monkeypatch.setattr(limits, "EVENING_MATCHES", 1)
    assert len(imported(match)["matches"]) == 2


def imported(match):
    file = match.client.get(f"{match.api}/evening/export").json
    key = match.client.post("/api/v1/matches/import", json=file).json["key"]
    return match.client.get(f"/api/v1/matches/{key}/evening").json


@pytest.mark.parametrize(("deleted", "carried"), [(False, 0), (True, 1)])
def test_a_matchs_file_has_the_payments_that_no_other_match_has_a_part_in(
    client, match, deleted, carried
):
    unpaid_game = Match(client, "scopa", ["Ann", "Bob"], after=match.key)
    pay(match, "Ann", "Bob", 4)
    if deleted:
        press(match, "delete")
    assert len(client.get(f"{unpaid_game.api}/export").json["evening"]["payments"]) == carried
