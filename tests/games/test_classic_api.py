from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.rules.cards import DECK
from tests.support import Match, refusal

HALF = " ".join(card for card in DECK if card.suit in "dc")


@pytest.mark.parametrize(
    ("pile", "total"),
    [("7d 7c 7s 7b", 84), ("Ad Fc Fs Fb", 46), ("7d 6d Fc Fs Fb", 51)],
    ids=["four sevens make 84", "an Asso is 16", "one card of each suit counts"],
)
def test_primiera_totals(ask, pile, total):
    assert ask("primiera", pile=[pile, ""]).json["totals"][0] == total


def test_a_side_without_a_suit_cannot_win_the_primiera(ask):
    assert ask("primiera", pile=["7d 7c 7s", "Rd Rc Rs Rb"]).json["winner"] == 1


def test_twenty_cards_each_score_for_neither(ask):
    assert ask("scopa/score", pile=HALF).json["items"]["cards"] == [0, 0]


def test_eleven_all_names_no_winner(client):
    match = Match(client, "scopa")
    assert match.add("points", points=[11, 11])["winner"] is None
    assert match.add("points", points=[1, 3])["winner"] == 1


@pytest.mark.parametrize(
    ("table", "play", "take", "more", "outcome"),
    [
        pytest.param("3d 4b", "7c", "3d 4b", {}, "scopa", id="clearing the table"),
        pytest.param("3d 4b", "7c", "3d 4b", {"last_play": True}, "capture", id="last play"),
        ("3d 4b", "7c", "3d 4b", {"last_play": True, "last_play_scopa": True}, "scopa"),
        pytest.param("", "7c", "", {}, "discard", id="a card on an empty table"),
        pytest.param("3d 4b 7s", "7c", "3d 4b", {}, ["single_first"], id="an equal card first"),
        pytest.param("Ad 2s 4b Rc", "7c", "4b Ad 2s", {}, "capture", id="any order"),
        ("3d 5b", "7c", "3d 5b", {}, ["wrong_sum"]),
        ("3d 4b", "7c", "", {}, ["must_capture"]),
        ("3d 5b", "Ac", "3d 5b", {"ace_takes_all": True}, "capture"),
        ("", "Ac", "", {"ace_takes_all": True}, "discard"),
        ("Ad", "Ac", "Ad", {"ace_takes_all": True}, "scopa"),
        ("Ad 5b", "Ac", "Ad", {"ace_takes_all": True}, "capture"),
        ("7s 3d 5b", "7c", "3d 5b", {"fifteen": True}, "capture"),
        ("7s 3d 5b", "7c", "7s", {"fifteen": True}, ["wrong_sum"]),
    ],
)
def test_scopa_plays(ask, table, play, take, more, outcome):
    answer = ask("scopa/check", table=table, play=play, take=take, **more).json
    assert (answer["kind"] if answer["legal"] else answer["reasons"]) == outcome


@given(st.lists(st.sampled_from(DECK), min_size=1, max_size=9, unique=True), st.booleans())
def test_scopa_captures_agree_with_brute_force(ask, cards, fifteen):
    worth = {card: "A234567FCR".index(card[0]) + 1 for card in cards}
    card, table = cards[0], cards[1:]
    needed = 15 - worth[card] if fifteen else worth[card]
    takes = [take for size in range(len(table)) for take in combinations(table, size + 1)]
    legal = [sorted(take) for take in takes if sum(map(worth.get, take)) == needed]
    legal = legal if fifteen else [take for take in legal if len(take) == 1] or legal
    answer = ask("scopa/check", table=" ".join(table), play=card, fifteen=fifteen).json
    assert sorted(map(sorted, answer["captures"])) == sorted(legal)
    assert answer["legal"] == (not legal)


def test_three_piles_with_napola_and_re_bello(ask):
    piles = ["Ad 2d 3d 4d 6d 2c", "7d Rd 7c 7s 7b"]
    answer = ask("scopa/score", pile=piles, scope="0,1,2", napola=True, re_bello=True).json
    assert answer["items"] == {
        "scope": [0, 1, 2], "cards": [0, 0, 1], "denari": [1, 0, 0], "settebello": [0, 1, 0],
        "primiera": [0, 1, 0], "re_bello": [0, 1, 0], "napola": [4, 0, 0],
    }  # fmt: skip
    short = {"cards": 2, "denari": 0, "settebello": 1, "primiera": 1, "re_bello_to": 1}
    short |= {"napola_to": 0, "napola_length": 4, "napola": True, "re_bello": True}
    assert ask("scopa/score", **short, scope="0,1,2").json == answer


def test_piles_in_json(client):
    two, three = Match(client, "scopa"), Match(client, "scopa", list("ABC"))
    assert two.add("score", pile=["7d", "Ac"])["totals"] == [1, 3]
    assert two.add("score", pile=[["7d", "Ac"]])["totals"] == [2, 6]
    assert three.add("score", pile=[["7d", "Ac"], "2d 3d"])["totals"] == [1, 0, 3]
    assert refusal(three.send("score", pile="7d Ac")) == (422, "pile_count", "pile")


@pytest.mark.parametrize(
    ("cards", "winner", "points"),
    [
        ("Ac 2b", 1, 11),
        ("4c As", 0, 11),
        ("Rc 3c", 1, 14),
        ("Rb 3b Ac Fb", 1, 27),
        ("2c 7c Fc", 2, 2),
    ],
)
def test_tricks(ask, cards, winner, points):
    answer = ask("briscola/trick", cards=cards, briscola="bastoni").json
    assert (answer["winner"], answer["points"]) == (winner, points)


@pytest.mark.parametrize(
    ("given", "card_points", "winner"),
    [
        ({"pile": HALF}, [60, 60], None),
        ({"pile": ["Ad 3d", HALF.replace("Ad", "").replace("3d", "")]}, [21, 39, 60], 2),
        ({"card_points": 61}, [61, 59], 0),
        ({"card_points": 61, "side": 1}, [59, 61], 1),
        ({"card_points": "50,50", "players": 3}, [50, 50, 20], None),
        ({"pile": ["Ad", "3c"]}, [11, 10, 99], 2),
    ],
)
def test_briscola_deals(ask, given, card_points, winner):
    answer = ask("briscola/score", **given).json
    assert (answer["card_points"], answer["winner"]) == (card_points, winner)


@pytest.mark.parametrize(
    ("given", "winner", "points"),
    [
        ({"winner": 1}, 1, [0, 1]),
        ({"winner": "tie"}, None, [0, 0]),
        ({"winner": 2, "players": 3}, 2, [0, 0, 1]),
        ({"winner": 1, "card_points": 70}, 0, [1, 0]),
    ],
)
def test_a_briscola_deal_by_who_won(ask, given, winner, points):
    answer = ask("briscola/score", **given).json
    assert (answer["winner"], answer["points"]) == (winner, points)


def test_who_won_must_be_at_the_table_and_is_never_assumed(ask):
    assert ask("briscola/score", winner=2).status_code in (400, 422)
    assert "How many card points?" in ask("briscola/score").text


def test_a_deal_without_card_points_is_no_best_score(client):
    match = Match(client, "briscola")
    key = [match.add("score", winner=0) for _ in range(2)][-1]["key"]
    page = client.get(f"/m/{key}").text
    assert "Deals: 2" in page
    assert "Best score" not in page


def test_two_numbers_short_of_120_are_no_third_player(ask):
    assert refusal(ask("briscola/score", card_points="60,50"))[1] == "not_120"


def test_briscola_counts_deals_won(client):
    match = Match(client, "briscola")
    assert refusal(match.send("score", card_points=[70, 60]))[1] == "not_120"
    states = [match.add("score", card_points=points) for points in (70, 60, 61)]
    assert [(state["totals"], state["winner"]) for state in states] == [
        ([1, 0], None),
        ([1, 0], None),
        ([2, 0], 0),
    ]


def test_a_slip_in_typed_scopa_totals_gets_a_warning(ask):
    assert "warning" not in ask("scopa/score", points="4,1").json
    assert "warning" in ask("scopa/score", points="40,1").json


@pytest.mark.parametrize(
    ("length", "denari", "settebello", "status"),
    [(5, "tie", 0, 200), (6, "tie", 0, 422), (6, 1, 0, 200), (7, 1, 0, 422), (10, 1, 1, 200)],
)
def test_a_long_napola_decides_other_categories(ask, length, denari, settebello, status):
    won = {"cards": 0, "primiera": 1, "denari": denari, "settebello": settebello}
    response = ask("scopa/score", napola=True, napola_to=1, napola_length=length, **won)
    assert response.status_code == status
