"""Names and target, as its own form sends it."""

import re

import pytest
from werkzeug.datastructures import MultiDict

from tests.support import Match
from tests.web.forms import posted_forms


@pytest.fixture
def match(client):
    return Match(client, "fourcolour", ["An", "Bo", "Chi"], endless=True)


def opened(match):
    ((_action, fields),) = posted_forms(match.client.get(f"{match.page}/settings").text)
    return MultiDict(fields)


def save(match, form, **edits):
    return match.client.post(f"{match.page}/settings", data=form.to_dict(flat=False) | edits)


def described(match):
    return [match.state[name] for name in ("title", "date", "stake")]


def test_a_title_and_a_date_are_given_and_taken_away(match):
    save(match, opened(match), title="Tết", date="2026-02-17", stake="0,5")
    assert described(match) == ["Tết", "2026-02-17", 0.5]
    save(match, opened(match), date="2026-02-17", stake="0.5")
    assert match.state["version"] == 1
    save(match, opened(match), title="", date="")
    assert described(match) == [None, None, 0.5]


def test_a_stake_of_nothing_is_refused_and_the_form_kept(match):
    refused = save(match, opened(match), title="Tết", stake="0")
    assert (refused.status_code, match.state["version"]) == (422, 0)
    assert {("title", "Tết"), ("stake", "0")} <= set(posted_forms(refused.text)[0][1])


def test_only_a_match_that_is_paid_has_a_stake(client):
    paid = [Match(client, "other", zero_sum=switch) for switch in (True, False)]
    assert ["stake" in opened(match) for match in paid] == [True, False]


def test_of_twelve_people_only_those_at_the_first_hand_dealt_first(match):
    match.add("seats", players=["Bo", "D", "E", "F", "G"])
    match.add("points", points=[0] * 7)
    match.add("seats", players=list("HIJKL"))
    page = match.client.get(f"{match.page}/settings").text
    assert re.findall(r'name="dealer" value="(\d+)"', page) == ["1", "3", "4", "5", "6"]
    form = opened(match)
    names = [*form.getlist("players")[:11], "Lan"]
    assert save(match, form, dealer=0).status_code == 422
    assert save(match, form, players=names, dealer=6).status_code == 303
    assert (match.state["players"], opened(match)["dealer"]) == (names, "6")


def test_a_stale_form_keeps_a_newcomer_and_another_phone_s_stake(match):
    form = opened(match)
    match.add("seats", players=["An", "Dao"])
    match.add("settings", stake=2, date="2026-02-17")
    save(match, form, players=["An", "Bob", "Chi"], title="Tết", date="")
    assert (match.state["players"], match.state["seated"]) == (["An", "Bob", "Chi", "Dao"], [0, 3])
    assert described(match) == ["Tết", "2026-02-17", 2]


def test_a_stale_form_does_not_rename_whoever_came_instead(match):
    match.add("seats", players=["An", "Dao"])
    form = opened(match)
    match.add("undo")
    match.add("seats", players=["An", "Em"])
    assert "Dao is no longer" in save(match, form, players=["An", "Bo", "Chi", "Đào"]).text
    save(match, form, title="Tết")
    assert (match.state["players"][3], match.state["title"]) == ("Em", "Tết")
