import pytest

from tests.support import Match, refusal


def test_a_new_match(client):
    state = Match(client, dealer=1).state
    expected = {
        "game": "guardia", "players": ["Ada", "Bea"], "target": 251, "version": 0,
        "totals": [0, 0], "winner": None, "dealer": 1, "rounds": [], "deal": None,
    }  # fmt: skip
    assert {key: state[key] for key in expected} == expected
    assert client.get(state["url"]).status_code == 200


def test_four_players_are_two_sides_and_the_deal_goes_round(client):
    match = Match(client, players=list("ABCD"), dealer=3)
    assert [match.add("points", points=[40, 41])["dealer"] for _ in range(3)] == [0, 1, 2]
    assert match.state["totals"] == [120, 123]


def test_a_score_uses_the_house_rules_of_its_match(client):
    pile = ["7d", "7c", "7s", "7b", *(rank + "b" for rank in "A23456FCR")]
    strict = Match(client).add("score", pile=pile, side=1, scope=[0, 1])
    assert strict["rounds"][0]["items"]["scope"] == [0, 5]
    pile = "7d 7c 7s 6d 6c 6s Ad Ac As 5d 5c 5s 4d 4c 4s 3d 3c 3s 2d 2c 2s"
    lenient = Match(client, rules={"primiera_needs_all_suits": False})
    assert lenient.add("score", pile=pile)["rounds"][0]["items"]["primiera"] == [5, 0]
    assert Match(client).add("score", pile=pile)["rounds"][0]["items"]["primiera"] == [0, 5]


def test_the_same_id_records_once_whatever_its_version(client):
    match = Match(client)
    entry = {"id": "one", "version": 0, "points": "40,41"}
    assert [match.send("points", **entry).status_code for _ in range(2)] == [201, 200]
    stale = match.send("points", **entry | {"id": "two"})
    assert refusal(stale) == (409, "outdated", "version")
    assert "Ada 40, Bea 41" in stale.json["error"]["message"]
    assert match.state["totals"] == [40, 41]


def test_even_the_winning_deal_can_be_corrected(client):
    match = Match(client, target=100)
    match.add("points", points=[60, 21])
    first, last = (round["id"] for round in match.add("points", points=[50, 31])["rounds"])
    assert match.state["winner"] == 0
    assert refusal(match.send("points", points=[1, 1]))[:2] == (409, "match_over")
    amended = match.add("amend", round=last, **{"with": {"type": "score", "pile": "7d Ac"}})
    assert (amended["totals"], amended["winner"]) == ([71, 91], None)
    assert [round["id"] for round in match.add("remove", round=first)["rounds"]] == [last]
    assert [match.add(step)["totals"] for step in ("undo", "undo", "redo")] == [
        [71, 91],
        [110, 52],
        [71, 91],
    ]


def test_names_and_target_can_change(client):
    match = Match(client, target=50)
    match.add("points", points=[60, 21])
    changed = match.add("settings", players=["Zoë 🃏", "<b>"], target=351)
    assert (changed["players"], changed["winner"]) == (["Zoë 🃏", "<b>"], None)
    assert match.add("undo")["players"] == ["Ada", "Bea"]


@pytest.mark.parametrize(
    ("type", "fields", "expected"),
    [
        ("undo", {}, (409, "nothing_to_undo", None)),
        ("redo", {}, (409, "nothing_to_redo", None)),
        ("remove", {"round": 7}, (422, "no_such_round", "round")),
        ("points", {}, (422, "missing", "points")),
        ("points", {"points": [1]}, (422, "one_per_side", "points")),
        ("points", {"points": [-1, 5]}, (422, "out_of_range", "points")),
        ("points", {"points": [1.5, 5]}, (422, "not_a_number", "points")),
        ("points", {"points": [True, 5]}, (422, "not_a_number", "points")),
        ("points", {"points": {"a": 1}}, (422, "wrong_type", "points")),
        ("points", {"points": [1, 2], "id": None}, (422, "missing", "id")),
        ("score", {"pile": "7d 7d"}, (422, "repeated_card", "pile")),
        ("settings", {"players": list("ABCD")}, (422, "player_count", "players")),
        ("settings", {"players": [["a", "b"], True]}, (422, "wrong_type", "players")),
        ("score", {"pile": "7d Ac", "batch_draw": True}, (422, "rule_is_fixed", "batch_draw")),
        ("shuffle", {}, (422, "not_a_choice", "type")),
    ],
)
def test_refused_entries_change_nothing(shared_client, type, fields, expected):
    match = Match(shared_client)
    assert refusal(match.send(type, **fields)) == expected
    assert match.state["version"] == 0


@pytest.mark.parametrize(
    ("change", "code", "field"),
    [
        ({"game": "poker"}, "not_a_choice", "game"),
        ({"players": ["A", "B", "C"]}, "player_count", "players"),
        ({"players": ["Ada", " ada "]}, "repeated_name", "players"),
        ({"players": ["Ada", " "]}, "blank_name", "players"),
        ({"players": ["Ada", "B\0"]}, "not_text", "players"),
        ({"players": ["Ada", "B" * 61]}, "too_long", "players"),
        ({"players": "Ada"}, "wrong_type", "players"),
        ({"players": []}, "missing", "players"),
        ({"target": 0}, "out_of_range", "target"),
        ({"dealer": 2}, "out_of_range", "dealer"),
        ({"rules": {"must_captur": False}}, "unknown_rule", "rules"),
        ({"rules": {"must_capture": 0}}, "not_a_choice", "must_capture"),
    ],
)
def test_refused_matches(shared_client, change, code, field):
    body = {"game": "guardia", "players": ["Ada", "Bea"]} | change
    assert refusal(shared_client.post("/api/v1/matches", json=body)) == (422, code, field)


def test_other_failures_have_the_same_body(client):
    assert refusal(client.get("/api/v1/matches/nope"))[:2] == (404, "not_found")
    assert refusal(client.put("/api/v1/matches"))[:2] == (405, "wrong_method")
    assert refusal(client.post("/api/v1/matches", data={"game": "guardia"}))[0] == 415
    broken = client.post("/api/v1/matches", data="{", content_type="application/json")
    assert refusal(broken)[:2] == (422, "not_json")


def test_a_conflict_tells_of_the_score_even_after_other_entries(client):
    match = Match(client)
    match.add("points", points=[40, 41])
    match.add("deal", guard="Rd Rc", table="3d 4b")
    assert "Ada 40, Bea 41" in match.send("points", version=0).json["error"]["message"]


def test_the_fields_of_another_tab_neither_block_nor_are_kept(client):
    match = Match(client)
    assert match.add("score", way="cards", pile="7d Ac", points="many")["totals"] == [11, 70]
    assert "many" not in client.get(f"{match.api}/export").text


def test_a_round_keeps_only_what_scored_it_in_the_usual_spelling(client):
    match = Match(client)
    match.add("score", pile=["Re di Coppe", "settebello"], scope="1,0,,,", kings=3, points=[9, 9])
    (entry,) = client.get(f"{match.api}/export").json["entries"]
    assert entry["inputs"] == {"way": "cards", "pile": ["Rc 7d"], "scope": "1 0"}


def test_a_new_match_takes_house_rules_under_their_own_names(client):
    rules = Match(client, must_capture=False, rules={"batch_draw": True}).state["rules"]
    assert (rules["must_capture"], rules["batch_draw"]) == (False, True)


def test_the_first_dealer_can_be_corrected(client):
    match = Match(client, players=list("ABCD"))
    match.add("points", points=[40, 41])
    assert match.add("settings", dealer=2)["dealer"] == 3
    assert match.add("settings", target=351)["dealer"] == 3
    assert [match.add("undo")["dealer"] for _ in range(2)] == [3, 1]
