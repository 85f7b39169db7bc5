import json
import re

import pytest

from tests.support import Match, cases, refusal

MELDS = ["rR rR rR rR", "gH gH gH", "yR yH yC"]
HAND = {"meld": MELDS, "hand": "gK gA gE rS yS gS wK wA wA wC", "winning": "wC", "bonus": "gH"}


@pytest.mark.parametrize("case", cases("fourcolour-score") + cases("fourcolour-values"))
def test_cases(ask, case):
    answer = ask("fourcolour/score", **case["ask"]).json
    assert {key: answer[key] for key in case["answer"]} == case["answer"]


def test_a_closed_hand_is_itemised(ask):
    answer = ask("fourcolour/score", **HAND).json
    assert (answer["points"], answer["bonus"], answer["each_pays"]) == (14, 3, 8)
    assert "1 for closing + 4 above 10 + 3 bonus" in answer["message"]
    assert {"cards": ["wC", "wC"], "points": 0, "on_table": True} in answer["melds"]
    assert {"cards": ["gK", "gA", "gE"], "points": 2, "on_table": False} in answer["melds"]


def test_an_open_hand_names_what_is_left(ask):
    answer = ask("fourcolour/score", **HAND | {"winning": "rE"}).json
    assert sorted(answer["leftover"]) == ["rE", "wC"]
    assert "red Elephant and white Cannon" in answer["message"]


def test_rules_that_change_the_payment_or_forbid_a_meld(ask):
    short = ask("fourcolour/score", meld_points=8, bonus_points=2).json
    assert short["each_pays"] == -3
    assert short["depends_on"] == ["bonus_counts_to_minimum", "short_close_pays_eleven"]
    pair = HAND | {"meld": [*MELDS, "wS wS"], "hand": HAND["hand"].replace("wA wA", "")}
    assert ask("fourcolour/score", **pair).json["depends_on"] == ["soldier_pairs"]


@pytest.mark.parametrize(
    ("change", "code", "field"),
    [
        ({"bonus": "rR"}, "fifth_copy", "bonus"),
        ({"winning": "rR"}, "fifth_copy", "winning"),
        ({"winning": ""}, "too_few_cards", "hand"),
        ({"hand": HAND["hand"] + " rK"}, "too_many_cards", "hand"),
        ({"hand": HAND["hand"] + " wC", "winning": ""}, "missing", "winning"),
        ({"meld": [*MELDS[:2], "yR yH gC"]}, "not_a_meld", "meld"),
        ({"meld": [*MELDS[:2], "rK yK gK"]}, "not_a_meld", "meld"),
        ({"hand": "7d"}, "unknown_card", "hand"),
    ],
)
def test_impossible_hands(ask, change, code, field):
    assert refusal(ask("fourcolour/score", **HAND | change)) == (422, code, field)


def test_waits_leave_out_a_card_held_four_times(ask):
    assert ask("fourcolour/waits", meld=MELDS, hand=HAND["hand"]).json["waits"] == {"wC": 14}
    needs_a_fifth = HAND["hand"].replace("wC", "gH")
    assert ask("fourcolour/waits", meld=MELDS, hand=needs_a_fifth).json["waits"] == {}


def test_waits_split_the_twenty_cards(ask):
    answer = ask("fourcolour/waits", meld=MELDS, hand=HAND["hand"]).json
    assert answer["leftover"] == ["wC"]
    assert {"cards": ["gH", "gH", "gH"], "points": 1, "on_table": True} in answer["melds"]
    assert {"cards": ["rS", "yS", "gS"], "points": 3, "on_table": False} in answer["melds"]
    assert sum(len(meld["cards"]) for meld in answer["melds"]) == 19


def grouping(client, **asked):
    page = client.get("/fourcolour/score", query_string=asked | {"way": "cards"})
    return json.loads(re.search("data-grouping='(.*?)'", page.text)[1])


@pytest.mark.parametrize(
    "asked",
    [
        *(case["ask"] for case in cases("fourcolour-score")[::5]),
        HAND | {"meld": ["rK", "rK", "rK", "rR rR rR rR", "gH gH gH"], "winning": "rK"},
        HAND | {"meld": ["rK", "rK", "rK", "rK", "yR yH yC", "gH gH gH"]},
        {"hand": " ".join([*MELDS, HAND["hand"]]), "winning": "wC", "dealt": "true"},
    ],
)
def test_the_groups_on_a_page_hold_each_card_once_and_add_up(client, ask, asked):
    asked = {name: str(it).lower() if isinstance(it, bool) else it for name, it in asked.items()}
    shown, answer = grouping(client, **asked), ask("fourcolour/score", **asked).json
    held = [card for group in shown["hand"] for card in group["cards"]] + shown["leftover"]
    assert sorted(held) == sorted(asked["hand"].split())
    if answer["closed"]:
        assert sum(group["points"] for group in shown["meld"] + shown["hand"]) == answer["points"]


@pytest.mark.parametrize("asked", [{"hand": "rR " * 9}, {"meld": "rR gH"}, {"hand": "nonsense"}])
def test_cards_that_cannot_be_are_shown_as_they_were_entered(client, asked):
    assert not (grouping(client, **asked) or {}).get("hand")


def test_only_a_page_of_a_match_opens_by_points(client):
    match = Match(client, "fourcolour")
    assert 'value="counts" checked' in client.get(f"{match.page}/score").text
    assert 'value="cards" checked' in client.get("/fourcolour/score").text
    assert refusal(match.send("score", closer=0))[1:] == ("too_few_cards", "hand")


@pytest.mark.parametrize(
    ("change", "claims", "winner", "void"),
    [
        ({}, [], None, {}),
        ({}, ["2:chi", "3:pong", "0:gan"], 0, {}),
        ({}, ["2:gan", "0:hu"], 0, {}),
        ({}, ["0:chi", "3:chi"], 3, {}),
        ({}, ["1:chi", "2:chi"], 1, {}),
        ({"source": "discard"}, ["1:hu", "0:chi"], 0, {"1": "own_discard"}),
        ({}, ["2:pong:rC rH", "3:chi:rR rH"], 3, {"2": "not_a_meld"}),
        ({}, ["2:pong:rC rC rC", "3:chi:rR rH"], 2, {}),
        ({}, ["2:gan:rC rC rC rC"], 2, {}),
        ({}, ["2:pong", "3:pong:rC rC"], 3, {"2": "no_copies_left"}),
        ({}, ["2:gan", "3:chi:rC"], 3, {"2": "no_copies_left"}),
        ({}, ["2:pong", "3:chi:rC"], 2, {}),
        ({}, ["2:chi:rC rC"], None, {"2": "not_a_meld"}),
        ({}, ["2:hu:rC rK gA", "3:hu:rC rK"], 3, {"2": "not_a_meld"}),
        ({"card": "rK"}, ["2:pong", "3:chi"], 3, {"2": "not_a_meld"}),
        ({"card": "rS", "soldier_pairs": "false"}, ["2:chi:rS"], None, {"2": "not_a_meld"}),
        ({"chi_from_anyone": "false"}, ["3:chi", "2:chi"], 2, {"3": "not_your_chi"}),
    ],
)
def test_claims(ask, change, claims, winner, void):
    offer = {"players": 4, "card": "rC", "source": "stock", "seat": 1} | change
    answer = ask("fourcolour/claim", **offer, claim=claims).json
    assert (answer["winner"], answer["void"]) == (winner, void)


@pytest.mark.parametrize(
    ("claims", "code"),
    [
        (["3:chi"], "out_of_range"),
        (["pong"], "not_a_claim"),
        (["1:ron"], "not_a_choice"),
        (["1:chi", "1:hu"], "repeated_seat"),
        (["1:pong:rC rC", "2:pong:rC rC"], "fifth_copy"),
    ],
)
def test_impossible_claims(ask, claims, code):
    response = ask("fourcolour/claim", players=3, card="rC", source="stock", seat=0, claim=claims)
    assert refusal(response) == (422, code, "claim")


@pytest.mark.parametrize(
    ("claims", "winner", "doubtful", "awarded"),
    [
        (["2:pong", "3:pong"], 2, [2, 3], False),
        (["2:pong", "0:gan", "3:chi"], 0, [0, 2], False),
        (["2:pong", "3:pong", "0:hu"], 0, [2, 3], True),
        (["1:pong", "3:pong"], 3, [], True),
    ],
)
def test_calls_that_cannot_all_be_true(ask, claims, winner, doubtful, awarded):
    answer = ask("fourcolour/claim", card="rH", source="discard", seat=1, claim=claims).json
    assert (answer["winner"], answer["doubtful"]) == (winner, doubtful)
    assert ("gets it" in answer["message"]) == awarded


def test_no_house_rule_closes_a_hand_with_a_stray_card(ask):
    stray = {"meld": [*MELDS, "wS wS"], "hand": "gK gA gE rS yS gS wK wC", "winning": "wA"}
    answer = ask("fourcolour/score", **stray).json
    assert (answer["closed"], answer["depends_on"]) == (False, [])


def test_a_wait_that_would_be_short_says_so(ask):
    asked = {"meld": MELDS, "hand": HAND["hand"], "minimum": 15}
    assert "(14, a short close)" in ask("fourcolour/waits", **asked).json["message"]
    helped = ask("fourcolour/waits", **asked, bonus_counts_to_minimum=True)
    assert "(14, short without a bonus)" in helped.json["message"]


ANY_ORDER = {"way": "cards", "no_defaults": True, "closer": 1, "meld": MELDS, "bonus": "gH"}


@pytest.mark.parametrize(
    ("fields", "asked"),
    [
        (ANY_ORDER | {"hand": "gK gA gE rS yS gS wA wA wA wC wC"}, "Which card closed"),
        (ANY_ORDER | HAND | {"bonus": ""}, "bonus card"),
        ({"no_defaults": True, "closer": 1, "meld_points": 12}, "bonus points"),
    ],
)
def test_a_page_saves_nothing_while_an_answer_is_missing(client, fields, asked):
    refused = Match(client, "fourcolour").send("score", **fields)
    assert asked in refused.json["error"]["message"]


def test_what_changes_nothing_is_not_asked(client):
    match = Match(client, "fourcolour")
    assert match.add("score", **ANY_ORDER, hand=HAND["hand"] + " wC")["totals"] == [-8, 8]
    assert "Closed with 14 + 3 bonus" in client.get(f"{match.page}/round/1").text
    assert match.add("score", no_defaults=True, closer=1, meld_points=9)["totals"] == [-6, 6]


def test_a_hand_closed_as_dealt_keeps_its_cards_when_the_deal_moves(client):
    match = Match(client, "fourcolour", list("ABC"))
    match.add("score", closer=1, meld_points=12)
    match.add("score", closer=1, hand=f"{TWENTY} gC")
    match.add("amend", round=1, **{"with": {"type": "score", "closer": 2, "meld_points": 12}})
    for page in "round/2", "score/2":
        assert "Closed short, with 8" in client.get(f"{match.page}/{page}").text


def test_a_match_of_three_hands(client):
    match = Match(client, "fourcolour", list("ABC"))
    won = match.add("score", closer=2, **HAND)
    assert (won["totals"], won["dealer"]) == ([-8, -8, 16], 2)
    assert match.add("points", points=[0, 0, 0])["dealer"] == 2
    level = match.add("score", closer=1, meld_points=17)
    assert (level["totals"], level["winner"], level["dealer"]) == ([-16, 8, 8], None, 1)
    assert match.add("score", closer=2, meld_points=9)["winner"] == 1


def test_the_dealer_stays_after_a_short_close_between_two(client):
    match = Match(client, "fourcolour", target=50)
    short = match.add("score", closer=0, meld_points=9)
    assert (short["totals"], short["dealer"], short["hands"]) == ([-2, 2], 0, None)


@pytest.mark.parametrize(
    ("type", "fields", "code"),
    [
        ("points", {"points": [3, -1]}, "not_zero_sum"),
        ("score", HAND, "missing"),
        ("score", HAND | {"closer": 2}, "out_of_range"),
        ("score", HAND | {"closer": 0, "winning": "rE"}, "not_scored"),
    ],
)
def test_hands_that_cannot_be_recorded(shared_client, type, fields, code):
    assert refusal(Match(shared_client, "fourcolour").send(type, **fields))[:2] == (422, code)


def test_a_short_close_shows_the_bonus_when_it_counts(ask):
    asked = {"meld_points": 7, "bonus_points": 1}
    assert "with 7 of 10" in ask("fourcolour/score", **asked).json["message"]
    counting = ask("fourcolour/score", bonus_counts_to_minimum=True, **asked)
    assert "with 7 + 1 of 10" in counting.json["message"]


def test_a_blank_closer_is_missing(client):
    refused = Match(client, "fourcolour").send("score", closer="", meld_points=12)
    assert refusal(refused) == (422, "missing", "closer")


TWENTY = "gK gA gE rR rH rC yR yH yC wR wH wC rS rS yA yA wE wE gC gC"


@pytest.mark.parametrize(
    ("card", "call", "cards", "stands"),
    [
        ("rH", "pong", "rH", False),
        ("rH", "gan", "rH", False),
        ("rH", "chi", "rR", False),
        ("gA", "hu", TWENTY, False),
        ("gA", "hu", "gK gA gE", False),
        ("gC", "hu", TWENTY, True),
        ("gC", "hu", f"{TWENTY} gC", True),
    ],
)
def test_cards_shown_are_the_callers_own(ask, client, card, call, cards, stands):
    offer = {"card": card, "source": "discard", "seat": 1}
    answer = ask("fourcolour/claim", **offer, claim=f"0:{call}:{cards}").json
    assert answer["void"] == ({} if stands else {"0": "not_a_meld"})
    row = {"call_0": call, "cards_0": cards, "with_cards": "true"}
    page = client.get("/fourcolour/claim", query_string=offer | row).text
    assert ("is void" in page) != stands
    assert f"Checked for East: {len(cards.split())} card" in page


@pytest.mark.parametrize(
    ("call", "cards", "waits"),
    [
        ("chi", "rR", True),
        ("chi", "gR", False),
        ("chi", "rH", False),
        ("gan", "rH rH", True),
        ("hu", "gK gA", True),
        ("hu", TWENTY, False),
    ],
)
def test_the_open_caller_is_not_judged_while_more_cards_could_help(client, call, cards, waits):
    asked = {"card": "rH", "origin": "stock-1", "who": 0, "with_cards": "true"}
    page = client.get("/fourcolour/claim", query_string=asked | {"call_0": call, "cards_0": cards})
    assert ("so far" in page.text, "gets it" in page.text) == (waits, not waits)


@pytest.mark.parametrize(
    "cards", [{"hand": TWENTY, "winning": "gC", "dealt": True}, {"hand": f"{TWENTY} gC"}]
)
def test_only_the_dealer_closes_on_the_cards_dealt(client, cards):
    match = Match(client, "fourcolour", list("ABC"), dealer=1)
    assert refusal(match.send("score", closer=2, **cards)) == (422, "not_the_dealer", "closer")
    assert match.send("score", closer=1, **cards).status_code == 201


@pytest.mark.parametrize("points", [3, 6])  # the other 17 cards cannot all be pairs
def test_a_doubled_hand_has_the_points_of_its_four(ask, points):
    doubled = {"four_doubles": True, "has_four": True, "minimum": 0}
    refused = ask("fourcolour/score", meld_points=points, **doubled)
    assert refusal(refused) == (422, "no_such_four", "meld_points")
    assert ask("fourcolour/score", meld_points=7, **doubled).json["each_pays"] == 16
