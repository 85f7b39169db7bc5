"""Line-ups, the evening and the blank tally, through the API."""

import json
import shutil

import pytest

from referee.web.app import create_app
from tests.support import ROOT, Match, csrf_token, refusal

FOUR = ["An", "Bo", "Chi", "Dao"]


@pytest.fixture
def family(client):
    return Match(client, "fourcolour", FOUR, endless=True)


def evening(match):
    return match.client.get(f"{match.api}/evening").json


def payments(match):
    return sorted((p["payer"], p["payee"], p["amount"]) for p in evening(match)["payments"])


def people(match):
    return {each["name"]: (each["played"], each["won"]) for each in evening(match)["people"]}


def start(client, game="other", players=("An", "Bo"), **more):
    return client.post("/api/v1/matches", json={"game": game, "players": players, **more})


def finished(client, players, points, game="other", **more):
    match = Match(client, game, players, **more)
    match.add("points", points=points)
    match.add("end")
    return match


def press(match, button):
    token = csrf_token(match.client, "/import")
    match.client.post(f"{match.page}/{button}", data={"csrf_token": token})


def test_a_newcomer_goes_to_the_end_and_only_undo_takes_them_out(family):
    family.add("points", points=[3, -1, -1, -1])
    state = family.add("seats", players=["Em", " dao", "AN"])
    assert (state["players"], state["seated"]) == ([*FOUR, "Em"], [4, 3, 0])
    assert state["totals"] == state["rounds"][0]["points"] == [3, -1, -1, -1, 0]
    assert state["rounds"][0]["seated"] == [0, 1, 2, 3]
    assert family.add("seats", players=FOUR)["players"] == [*FOUR, "Em"]
    family.add("undo")
    assert family.add("undo")["players"] == FOUR


def test_a_match_holds_twelve_people(family):
    family.add("seats", players=list("EFGH"))
    assert len(family.add("seats", players=list("IJKL"))["players"]) == 12
    assert family.send("seats", players=list("IJKM")).status_code == 422


def test_a_hand_is_paid_among_those_who_sat_at_it(family):
    each = -family.add("score", closer=0, meld_points=12)["totals"][1]
    family.add("seats", players=["Em", "Bo", "An"])
    state = family.add("score", closer=4, meld_points=12)
    assert state["rounds"][1]["points"] == [-each, -each, 0, 0, 2 * each]
    assert state["dealer"] == 4
    state = family.add(
        "amend", round=1, **{"with": {"type": "score", "closer": 3, "meld_points": 12}}
    )
    assert state["rounds"][0]["points"] == [-each, -each, -each, 3 * each, 0]


@pytest.mark.parametrize(
    "entry",
    [
        {"type": "points", "points": [1, 0, -1, 0, 0]},
        {"type": "score", "closer": 2, "meld_points": 12},
        {"type": "amend", "round": 1, "with": {"type": "points", "points": [1, 0, 0, 0, -1]}},
        {"type": "amend", "round": 1, "with": {"type": "score", "closer": 4, "meld_points": 12}},
    ],
)
def test_only_an_adjustment_touches_someone_absent(family, entry):
    family.add("points", points=[3, -1, -1, -1])
    family.add("seats", players=["An", "Bo", "Em"])
    assert refusal(family.send(**entry))[:2] == (422, "not_seated")
    assert family.add("adjust", points=[0, 0, 1, 0, -1])["totals"] == [3, -1, 0, -1, -1]


def test_points_have_a_number_for_each_person(family):
    family.add("seats", players=["An", "Bo"])
    assert refusal(family.send("points", points=[1, -1]))[:2] == (422, "one_per_side")


def test_a_line_up_outdates_a_waiting_score(family):
    family.add("seats", players=["An", "Bo", "Chi"])
    waiting = family.send("score", closer=0, meld_points=12, after="#0")
    assert refusal(waiting)[:2] == (409, "outdated")


@pytest.mark.parametrize(
    ("line_up", "deals"),
    [
        ({"players": ["Dao", "Chi", "Bo"]}, "Bo"),
        ({"players": ["An", "Dao"]}, "Dao"),
        ({"players": ["Em", "An"]}, "An"),
        ({"players": ["Gia", "Em"]}, "Gia"),
        ({"players": ["An", "Bo", "Em"], "dealer": "em"}, "Em"),
    ],
)
def test_who_deals_after_a_change(family, line_up, deals):
    family.add("points", points=[-1, 3, -1, -1])
    state = family.add("seats", **line_up)
    assert state["players"][state["dealer"]] == deals


@pytest.mark.parametrize("dealer", [None, "Chi"])
def test_whoever_dealt_first_was_seated_then(client, dealer):
    match = Match(client, "other", ["An", "Bo", "Chi"])
    match.add("seats", players=["Bo", "Chi", "Dao"], dealer=dealer)
    match.add("points", points=[0, 1, 2, 3])
    match.add("seats", players=["An", "Bo", "Chi", "Dao", "Em"])
    assert [match.send("settings", dealer=at).status_code for at in (0, 4)] == [422, 422]
    assert match.add("settings", dealer=3)["dealer"] == 1


@pytest.mark.parametrize(
    ("line_up", "code"),
    [
        ({}, "missing"),
        ({"players": []}, "player_count"),
        ({"players": ["An"]}, "player_count"),
        ({"players": [*FOUR, "Em", "Gia"]}, "player_count"),
        ({"players": ["An", "Bo", "an"]}, "repeated_name"),
        ({"players": ["An", " "]}, "blank_name"),
        ({"players": ["An", "Bo"], "dealer": "Chi"}, "not_seated"),
    ],
)
def test_a_bad_line_up_is_refused(family, line_up, code):
    assert refusal(family.send("seats", **line_up))[:2] == (422, code)


@pytest.mark.parametrize(
    ("game", "rules"), [("guardia", {}), ("scopa", {}), ("other", {"in_pairs": True})]
)
def test_other_games_keep_their_seats(client, game, rules):
    match = Match(client, game, FOUR, rules=rules)
    assert refusal(match.send("seats", players=FOUR[::-1]))[:2] == (422, "seats_fixed")


@pytest.mark.parametrize(("lowest", "points", "winner"), [(False, 9, 0), (True, 1, 1)])
def test_whoever_left_before_the_last_round_can_win_unless_the_lowest_does(
    client, lowest, points, winner
):
    match = Match(client, "other", FOUR[:3], lowest_wins=lowest)
    match.add("points", points=[points, 4, 5])
    match.add("seats", players=["Bo", "Chi"])
    match.add("points", points=[0, 0, 0])
    state = match.add("end")
    assert (state["totals"], state["winner"]) == ([points, 4, 5], winner)


@pytest.mark.parametrize(("choice", "winner"), [("remove", 0), ("keep", 3)])
def test_a_match_won_earlier_is_won_among_those_seated_then(client, choice, winner):
    match = Match(client, "other", FOUR[:3], lowest_wins=True, target=100)
    match.add("points", points=[1, 20, 50])
    match.add("seats", players=FOUR[1:])
    match.add("points", points=[0, 5, 5, 5])
    corrected = {"with": {"type": "points", "points": [1, 20, 100, 0]}}
    state = match.add("amend", round=1, if_won_earlier=choice, **corrected)
    assert (state["winner"], state["dealer"] in state["seated"]) == (winner, True)
    assert match.add("undo")["seated"] == [1, 2, 3]


def test_a_payment_does_not_pass_to_a_newcomer_with_the_payers_old_name(client):
    match = Match(client, "other", ["An", "Bo"], zero_sum=True)
    match.add("points", points=[3, -3])
    match.add("paid", payer="Bo", payee="An", amount=3)
    match.add("settings", players=["An", "Bob"])
    match.add("seats", players=["An", "Bob", "bo"])
    assert payments(match) == []


@pytest.mark.parametrize(
    ("number", "forged", "cause"),
    [(2, {"dealer": 0}, "An is not at the table"), (5, {"remove_from": 3}, "no round with the id")],
)
def test_a_file_may_not_hold_what_a_table_could_not_enter(client, family, number, forged, cause):
    family.add("seats", players=FOUR[1:])
    family.add("settings", dealer=2)
    for _ in range(2):
        family.add("points", points=[0, 2, -1, -1])
    family.add("amend", round=3, **{"with": {"type": "points", "points": [0, 4, -2, -2]}})
    file = client.get(f"{family.api}/export").json
    assert client.post("/api/v1/matches/import", json=file).status_code == 201
    entry = file["entries"][number - 1]
    entry.get("terms", entry).update(forged)
    assert cause in client.post("/api/v1/matches/import", json=file).text


def test_settings_only_rename(family):
    family.add("points", points=[3, -1, -1, -1])
    family.add("seats", players=["Em", "An"])
    assert refusal(family.send("settings", players=["Em", "An"]))[:2] == (422, "player_count")
    state = family.add("settings", players=["Bo", "An", "Chi", "Dao", "Emma"])
    assert (state["totals"], state["seated"]) == ([3, -1, -1, -1, 0], [4, 0])


def test_a_match_has_one_follower_and_a_watcher_cannot_add_it(client, family):
    assert start(client, after=family.watch_key).status_code == 403
    later = Match(client, "scopa", ["Em", "An"], after=family.key)
    assert family.state["rematch"] == later.key
    assert client.get(f"/api/v1/matches/{family.watch_key}").json["rematch"] == later.watch_key
    assert start(client, after=family.key).status_code == 409
    press(later, "delete")
    assert start(client, after=family.key).status_code == 201


def test_wins_follow_people_and_the_evening_has_no_keys(client):
    first = finished(client, ["Anna", "Bruno"], [2, 1])
    second = finished(client, ["bruno", "anna"], [1, 2], after=first.key)
    pairs = finished(client, ["Bruno", "Anna", "Cleo", "Dino"], [0, 5], "scopa", after=second.key)
    tie = finished(client, ["Cleo", "Dino"], [1, 1], after=pairs.key)
    last = Match(client, "guardia", ["Anna", "Eva"], after=tie.key)
    matches = [first, second, pairs, tie, last]
    answer = evening(first)
    assert all(evening(match) == answer for match in matches)
    assert client.get(f"/api/v1/matches/{tie.watch_key}/evening").json == answer
    keys = [key for match in matches for key in (match.key, match.watch_key)]
    assert not any(key in json.dumps(answer) for key in keys)
    assert [each["winner"] for each in answer["matches"]] == [0, 1, 1, None, None]
    found = [(each["name"].title(), each["played"], each["won"]) for each in answer["people"]]
    assert found[:2] == [("Anna", 3, 3), ("Dino", 2, 1)]
    assert sorted(found[2:]) == [("Bruno", 3, 0), ("Cleo", 2, 0), ("Eva", 0, 0)]


def test_a_deleted_match_drops_out_and_a_restored_one_is_back(client):
    first = finished(client, ["An", "Bo"], [2, 1])
    middle = finished(client, ["An", "Bo"], [2, 1], after=first.key)
    last = finished(client, ["An", "Bo"], [1, 2], after=middle.key)
    press(middle, "delete")
    assert people(first) == people(last) == {"An": (2, 1), "Bo": (2, 1)}
    press(middle, "restore")
    assert people(last) == {"An": (3, 2), "Bo": (3, 1)}


def test_home_does_not_continue_a_match_that_the_table_has_left_behind(client, family):
    middle = finished(client, ["An", "Bo"], [2, 1], after=family.key)
    last = finished(client, ["An", "Bo"], [1, 2], after=middle.key)
    for match in (family, last):
        client.get(match.page)
    press(middle, "delete")
    home = client.get("/").text
    assert last.key in home
    assert family.key not in home


def test_payments_are_the_fewest(client):
    match = Match(client, "other", list("ABCDEF"), zero_sum=True)
    match.add("points", points=[-9, -8, 1, 3, 6, 7])
    assert payments(match) == [("A", "D", 3), ("A", "E", 6), ("B", "C", 1), ("B", "F", 7)]


def test_each_match_is_settled_at_its_stake_and_a_payment_comes_off(client):
    first = finished(client, ["An", "Bo"], [3, -3], "fourcolour", stake=0.1)
    unpaid = finished(client, ["An", "Bo"], [50, -50], after=first.key)
    last = Match(client, "other", ["Bo", "Chi"], zero_sum=True, stake="0,07", after=unpaid.key)
    last.add("points", points=[3, -3])
    assert payments(last) == [("Bo", "An", 0.09), ("Chi", "An", 0.21)]
    assert first.add("paid", payer="chi", payee="An", amount=0.21)["totals"] == [3, -3]
    assert payments(last) == [("Bo", "An", 0.09)]
    first.add("unpaid", payment=evening(last)["paid"][0]["id"])
    assert len(payments(last)) == 2


@pytest.mark.parametrize(
    "fault", [{"payer": "Zed"}, {"payee": "an"}, {"amount": 0}, {"amount": -1}, {"amount": 0.001}]
)
def test_a_bad_payment_is_refused(family, fault):
    payment = {"payer": "An", "payee": "Bo", "amount": 1} | fault
    assert family.send("paid", **payment).status_code == 422


def test_a_match_has_a_stake_a_title_and_a_date(client, family):
    given = {"stake": 0.25, "title": "T" * 60, "date": "2024-02-29"}
    assert [family.state[name] for name in given] == [1, None, None]
    family.add("settings", **given)
    for state in (family.add("settings", hands=9), start(client, **given).json):
        assert {name: state[name] for name in given} == given


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("stake", stake) for stake in (0, -1, 0.125, "NaN", "1²")),
        *(("date", day) for day in ("2023-02-29", "20240101", "1/2/2024")),
        ("title", "T" * 61),
    ],
)
def test_a_bad_stake_title_or_date_is_refused(client, family, name, value):
    for response in (start(client, **{name: value}), family.send("settings", **{name: value})):
        assert refusal(response)[::2] == (422, name)


def test_any_other_game_is_a_blank_tally(client):
    match = Match(client, "other", FOUR)
    state = match.add("points", points=[-5, 0, 7, 1000])
    assert (state["totals"], state["endless"], state["marks"]) == ([-5, 0, 7, 1000], True, None)
    assert state["rules"] == {"lowest_wins": False, "zero_sum": False, "in_pairs": False}
    assert match.send("score", points=[1, 2, 3, 4]).status_code == 422
    assert match.send("mark", scopa=0).status_code == 422
    counts = [start(client, players=list("ABCDEFGHI"[:n])).status_code for n in (1, 2, 8, 9)]
    assert counts == [422, 201, 201, 422]


def test_the_lowest_wins_once_any_total_reaches_the_target(client):
    match = Match(client, "other", FOUR[:3], lowest_wins=True, target=100)
    assert match.add("points", points=[99, 20, 30])["winner"] is None
    assert match.add("points", points=[1, 0, 0])["winner"] == 1


def test_zero_sum_rounds_sum_to_zero(client):
    match = Match(client, "other", zero_sum=True)
    assert refusal(match.send("points", points=[1, 0]))[:2] == (422, "not_zero_sum")


def test_pairs_are_four_players_and_never_zero_sum(client):
    assert start(client, players=FOUR, in_pairs=True).json["totals"] == [0, 0]
    assert refusal(start(client, players=FOUR[:3], in_pairs=True))[:2] == (422, "player_count")
    assert start(client, players=FOUR, in_pairs=True, zero_sum=True).status_code == 422


def test_a_rematch_series_of_format_2_is_an_evening(tmp_path):
    folder = ROOT / "tests/formats/2"
    shutil.copy(folder / "referee.db", tmp_path)
    client = create_app(tmp_path).test_client()
    stored = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    series = [stored["briscola"], stored["rematch"]]
    for match in series:
        answer = client.get(f"/api/v1/matches/{match['key']}/evening").json
        assert [each["totals"] for each in answer["matches"]] == [m["totals"] for m in series]
        winners = {each["name"] for each in answer["people"] if each["won"]}
        assert winners == set(series[0]["players"][series[0]["winner"] :: 2])
