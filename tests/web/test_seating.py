"""Who is playing, as a browser without JavaScript goes through it."""

from itertools import permutations

import pytest

from tests.support import Match, csrf_token
from tests.web.forms import posted_forms

FAMILY = ["Grandma", "Mei", "Dad", "Aunt"]


class Screen:
    def __init__(self, client, path):
        self.client, self.answer = client, client.get(path, follow_redirects=True)

    @property
    def fields(self):
        ((self.action, pairs),) = posted_forms(self.answer.text)
        return {name: [text for each, text in pairs if each == name] for name, _ in pairs}

    def send(self, **typed):
        data = self.fields | typed
        self.answer = self.client.post(self.action, data=data, follow_redirects=True)
        return self

    def tap(self, *taps):
        for tap in taps:
            self.send(tap=tap)
        return self

    def seat(self, *names):
        for name in names:
            self.send(tap="add", name=name)
        return self

    @property
    def match(self):
        return self.client.get(self.answer.request.path.replace("/m/", "/api/v1/matches/")).json


def finished(client, game="scopa", players=FAMILY, **more):
    match = Match(client, game, players, **more)
    match.add("end")
    return match


def test_people_are_seated_swapped_and_given_the_deal(client):
    screen = Screen(client, "/scopa/new").seat("Ada", "a:b")
    match = screen.tap("person:Ada", "person:a:b", "person:Ada", "deal:Ada").send(name="Cy").match
    assert (match["players"], match["dealer"]) == (["a:b", "Ada", "Cy"], 1)


def test_an_empty_table_of_four_colours_starts_four_without_an_end(client):
    match = Screen(client, "/fourcolour/new").send(stake="0,5").match
    assert match["players"] == [f"Player {number}" for number in (1, 2, 3, 4)]
    assert (match["endless"], match["stake"]) == (True, 0.5)


def test_change_partners_steps_through_the_three_pairings(client):
    screen = Screen(client, f"/scopa/new?after={finished(client).key}")
    partners = [screen.tap("partners").fields["players"][2] for _ in range(3)]
    assert partners == ["Aunt", "Mei", "Dad"]


def test_another_game_keeps_the_people_and_the_evening_but_not_the_target(client):
    first = finished(client, target=21)
    match = Screen(client, f"/scopa/new?after={first.key}").tap("game:briscola").send().match
    assert (match["game"], match["players"], match["target"]) == ("briscola", FAMILY, 2)
    assert first.state["rematch"] == match["key"]


def test_a_second_phone_is_led_to_the_match_that_the_first_started(client):
    path = f"/scopa/new?after={finished(client).key}"
    one, other = Screen(client, path), Screen(client, path)
    started = one.send().match["key"]
    for late in other.tap("game:guardia"), Screen(client, path):
        assert late.match["key"] == started
        assert "already been started" in late.answer.text


def test_a_form_sent_twice_starts_one_match(client):
    for path in "/scopa/new", f"/scopa/new?after={finished(client).key}":
        fields = Screen(client, path).fields
        assert len({client.post("/scopa/new", data=fields).location for _ in range(2)}) == 1


@pytest.mark.parametrize(
    ("game", "names", "typed", "says"),
    [
        ("scopa", FAMILY[:2], {"name": "mei"}, "Two players are called"),
        ("scopa", FAMILY[:1], {}, "not 1"),
        ("scopa", [*FAMILY, "Ken"], {}, "not 5"),
        ("other", list("ABCDEFGH"), {"name": "I"}, "must get up first"),
        ("fourcolour", FAMILY, {"stake": "0"}, "not a number above 0"),
    ],
)
def test_a_refusal_keeps_what_was_entered(client, game, names, typed, says):
    screen = Screen(client, f"/{game}/new").seat(*names).send(**typed)
    assert (screen.answer.status_code, screen.fields["players"]) == (422, names)
    assert says in screen.answer.text
    assert {name: screen.fields[name][0] for name in typed} == typed


def test_a_released_address_fills_the_form(client):
    query = "seats=2&players=Ada&players=Bea&players=&dealer=1&hands=5&minimum=8"
    match = Screen(client, f"/fourcolour/new?{query}").send().match
    assert (match["players"], match["dealer"], match["hands"]) == (["Ada", "Bea"], 1, 5)
    assert match["rules"]["minimum"] == 8


def test_a_rematch_waits_for_the_end_and_takes_those_still_seated(client):
    match = Match(client, "fourcolour", FAMILY, stake=2, title="Tết", date="2026-02-17")
    match.add("seats", players=["Dad", "Ken", "Mei"])
    form = {"csrf_token": csrf_token(client, match.page)}
    assert client.post(f"{match.page}/rematch", data=form).location == match.page
    match.add("end")
    key = client.post(f"{match.page}/rematch", data=form).location.removeprefix("/m/")
    again = client.get(f"/api/v1/matches/{key}").json
    kept = [again[name] for name in ("players", "stake", "title", "date")]
    assert kept == [["Dad", "Ken", "Mei"], 2, "Tết", None]


def test_done_saves_one_entry_or_none(client):
    match = Match(client, "fourcolour", FAMILY)
    assert Screen(client, f"{match.page}/players").send().match["version"] == 0
    screen = Screen(client, f"{match.page}/players").seat("Ken")
    state = screen.tap("person:Mei", "person:Ken", "person:Dad", "deal:Dad").send().match
    assert (state["version"], state["seated"], state["dealer"]) == (1, [0, 4, 2, 3, 1], 2)


def test_getting_up_saves_unless_too_few_would_be_left(client):
    match = Match(client, "fourcolour", FAMILY[:3])
    state = Screen(client, f"{match.page}/players").tap("leave:Grandma").match
    assert (state["seated"], state["dealer"]) == ([1, 2], 1)
    screen = Screen(client, f"{match.page}/players").tap("leave:Mei").send()
    assert (screen.answer.status_code, screen.fields["players"]) == (422, ["Dad"])
    assert match.state["version"] == 1


@pytest.mark.parametrize("name", FAMILY)
@pytest.mark.parametrize("hands_before", [0, 1])
def test_whoever_sits_out_comes_back_to_their_seat(client, name, hands_before):
    match = Match(client, "other", FAMILY)
    for _ in range(hands_before):
        match.add("points", points=[0] * 4)
    Screen(client, f"{match.page}/players").tap(f"leave:{name}")
    match.add("points", points=[0] * 4)
    screen = Screen(client, f"{match.page}/players").seat("Ken").tap(f"person:{name}")
    assert screen.send().match["seated"] == [0, 1, 2, 3, 4]


@pytest.mark.parametrize("leaving", list(permutations(FAMILY, 2)))
@pytest.mark.parametrize("step", [1, -1])
def test_two_who_got_up_at_different_times_come_back_in_any_order(client, leaving, step):
    match = Match(client, "other", FAMILY)
    for name in leaving:
        match.add("points", points=[0] * 4)
        Screen(client, f"{match.page}/players").tap(f"leave:{name}")
    match.add("points", points=[0] * 4)
    screen = Screen(client, f"{match.page}/players").seat(*leaving[::step])
    assert screen.fields["players"] == FAMILY


def test_the_seat_that_is_kept_is_the_latest_though_a_neighbour_has_gone(client):
    match = Match(client, "other", FAMILY)
    for table in FAMILY, ["Aunt", "Dad", "Mei", "Grandma"], ["Aunt", "Grandma"]:
        match.add("seats", players=table)
        match.add("points", points=[0] * 4)
    screen = Screen(client, f"{match.page}/players").seat("mei")
    assert screen.fields["players"] == ["Aunt", "Mei", "Grandma"]


def test_a_line_up_changed_on_another_phone_is_not_silently_overwritten(client):
    match = Match(client, "fourcolour", FAMILY)
    screen = Screen(client, f"{match.page}/players").seat("Ken")
    match.add("seats", players=FAMILY[:3])
    assert screen.send().answer.status_code == 409
    assert screen.send().match["seated"] == [0, 1, 2, 3, 4]


def test_seats_are_fixed_in_other_games_and_for_watchers(client):
    assert client.get(f"{Match(client).page}/players").status_code == 404
    watch_key = Match(client, "fourcolour").watch_key
    for path in f"/m/{watch_key}/players", f"/scopa/new?after={watch_key}":
        assert client.get(path).status_code == 403


def test_a_result_from_paper_is_a_finished_match(client):
    screen = Screen(client, "/paper").tap("game:scopa").seat(*FAMILY)
    assert screen.send(**{"total:Grandma": "9"}).answer.status_code == 422
    match = screen.send(**{"total:Mei": "12"}, date="2026-03-01", title="At the bar").match
    kept = [match[name] for name in ("game", "totals", "winner", "date", "title", "version")]
    assert kept == ["scopa", [9, 12], 1, "2026-03-01", "At the bar", 2]
    assert Screen(client, "/scopa/new").fields["target"] == ["11"]


def test_paper_totals_that_are_paid_must_sum_to_zero(client):
    screen = Screen(client, "/paper?game=fourcolour").seat("Ada", "Bea")
    assert screen.send(**{"total:Ada": "5", "total:Bea": "-4"}).answer.status_code == 422
    assert screen.send(**{"total:Bea": "-5"}).match["totals"] == [5, -5]
