from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.evening.transfers import transfers
from referee.games.fourcolour import PRESETS
from tests.support import Match, csrf_token, refusal


def test_a_match_keeps_its_numbers_and_scores_by_them(client):
    match = Match(client, "fourcolour", list("ABCDE"), minimum=0, rules={"closing_points": 2})
    state = match.add("score", closer=4, meld_points=1)
    assert (state["totals"], state["dealer"]) == ([-3, -3, -3, -3, 12], 4)
    assert refusal(match.send("score", closer=0, meld_points=9, minimum=3))[1] == "rule_is_fixed"
    copy = client.post("/api/v1/matches/import", json=client.get(f"{match.api}/export").json).json
    assert (copy["rules"]["minimum"], copy["rules"]["closing_points"]) == (0, 2)
    assert "/fourcolour/rules?minimum=0&amp;closing_points=2" in client.get(match.page).text
    assert (
        "Every opponent pays you 2, plus your meld points"
        in client.get("/fourcolour/rules?minimum=0&closing_points=2").text
    )


def test_a_win_that_pays_nothing_still_takes_the_deal(client):
    state = Match(client, "fourcolour", closing_points=0).add("score", closer=1, meld_points=10)
    assert (state["totals"], state["dealer"]) == ([0, 0], 1)


@pytest.mark.parametrize(
    ("asked", "code", "field"),
    [
        ({"minimum": 31}, "out_of_range", "minimum"),
        ({"field_points": "true"}, "not_a_number", "field_points"),
        ({"meld_points": 42}, "out_of_range", "meld_points"),
        ({"meld_points": 40}, "no_such_hand", "meld_points"),
    ],
)
def test_impossible_numbers(ask, asked, code, field):
    assert refusal(ask("fourcolour/score", **{"meld_points": 12} | asked)) == (422, code, field)


def test_another_traditions_switch_is_named_only_where_it_is_on(ask):
    offer = {"card": "rK", "source": "discard", "seat": 4, "players": 5, "claim": "0:chi"}
    usual = ask("fourcolour/claim", **offer).json
    assert (usual["winner"], usual["reasons"], usual["depends_on"]) == (0, [], [])
    own = ask("fourcolour/claim", **offer, discard_generals=False).json
    assert (own["winner"], own["reasons"]) == (None, ["general_discarded"])
    assert own["depends_on"] == ["discard_generals"]


def test_an_assos_sweep_can_be_a_scopa(ask):
    sweep = {"play": "Ac", "table": "3d 5b", "take": "3d 5b", "ace_takes_all": True}
    assert ask("scopa/check", **sweep, ace_sweep_is_scopa=True).json["kind"] == "scopa"


def test_a_house_value_is_refused_in_the_words_of_its_label(client):
    form = {"csrf_token": csrf_token(client, "/fourcolour/new"), "players": ["", ""], "minimum": 31}
    assert "Meld points needed to win: " in client.post("/fourcolour/new", data=form).text


def test_own_rules_fill_a_blank_question_and_no_other_address(client):
    form = {"csrf_token": csrf_token(client, "/fourcolour/new"), "players": ["", ""], "minimum": 8}
    client.post("/fourcolour/new", data=form)
    assert 'name="minimum" value="8"' in client.get("/fourcolour/score").text
    assert "Closed short" in client.get("/fourcolour/score?way=counts&meld_points=9").text
    client.get("/fourcolour/score?own=true&minimum=5")
    assert 'name="minimum" value="5"' in client.get("/fourcolour/claim").text


def test_an_adjustment_counts_in_the_totals_and_is_no_round(client):
    match = Match(client, "scopa", hands=1)
    state = match.add("adjust", points=[-2, 0], note=" =misdeal ")
    assert state["adjustments"] == [{"id": 1, "points": [-2, 0], "note": "=misdeal"}]
    assert (state["totals"], state["rounds"], state["dealer"], state["winner"]) == (
        [-2, 0],
        [],
        0,
        None,
    )
    assert "Adjustment: =misdeal,-2,0" in client.get(f"{match.api}/export.csv").text
    amendment = {"with": {"type": "points", "points": [1, 1]}}
    assert refusal(match.send("amend", round=1, **amendment))[1] == "no_such_round"
    assert match.add("remove", round=1)["totals"] == [0, 0]
    assert match.add("undo")["totals"] == [-2, 0]
    assert Match(client, "scopa").add("adjust", points=[0, 11])["winner"] == 1
    assert refusal(Match(client, "fourcolour").send("adjust", points=[1, 0]))[1] == "not_zero_sum"


def test_an_endless_match_ends_when_the_table_says_even_if_level(client):
    match = Match(client, "scopa", endless=True)
    state = match.add("points", points=[12, 12])
    assert (state["target"], state["hands"], state["winner"]) == (None, None, None)
    assert refusal(match.send("settings", endless=True, target=5))[1] == "two_endings"
    match.add("settings", hands=1, final=True)
    assert refusal(match.send("points", points=[1, 0]))[1] == "match_over"
    token = {"csrf_token": csrf_token(client, match.page)}
    rematch = client.post(f"{match.page}/rematch", data=token).location.removeprefix("/m/")
    assert client.get(f"/api/v1/matches/{rematch}").json["endless"]
    match.add("settings", endless=True)
    match.add("points", points=[1, 0])
    assert match.add("settings", hands=2)["winner"] == 0


@given(st.lists(st.integers(-6, 6), min_size=1, max_size=4))
def test_the_fewest_transfers_settle_a_match(some):
    totals = (*some, -sum(some))
    paid = transfers(totals)
    net = [
        sum(t.amount * ((t.payee == seat) - (t.payer == seat)) for t in paid)
        for seat in range(len(totals))
    ]
    assert tuple(net) == totals
    owing = [total for total in totals if total]
    groups = 1 + (len(owing) > 3 and any(a == -b for a, b in combinations(owing, 2)))
    assert len(paid) == max(len(owing) - groups, 0)


def test_one_is_singular_and_the_csv_speaks_the_apps_language(client, ask):
    match = Match(client)
    match.add("score", pile="7d")
    assert "1 card<" in client.get(f"{match.page}/round/1").text
    assert "1 punto in tutto" in ask("guardia/score", "it", points="1,0").json["message"]
    client.get("/prefer/language/it")
    link = client.get(f"/import?of={match.key}").text.split('id="export-csv"')[1].split('"')[3]
    assert "Totale" in client.get(link.replace("&amp;", "&")).text


def test_a_penalty_entered_on_two_phones_counts_once(client):
    match = Match(client)
    sent = [match.send("adjust", points=[-2, 0], after="#0").status_code for _ in range(2)]
    assert sent == [201, 409]
    assert "Save this one too" in client.get(f"{match.page}/adjust?after=%230").text


def test_six_who_can_settle_in_two_groups_make_four_payments():
    assert len(transfers((-9, -8, 1, 3, 6, 7))) == 4


@given(st.lists(st.integers(-40, 40), min_size=1, max_size=7), st.data())
def test_making_one_payment_leaves_one_fewer(some, data):
    totals = [*some, -sum(some)]
    if due := transfers(tuple(totals)):
        made = data.draw(st.sampled_from(due))
        totals[made.payer] += made.amount
        totals[made.payee] -= made.amount
        assert len(transfers(tuple(totals))) == len(due) - 1


TAIWAN, VIETNAM = (preset.rules for preset in PRESETS[2:])


@pytest.mark.parametrize(("seat", "winner", "void"), [(2, None, {"2": "not_your_chi"}), (1, 1, {})])
def test_in_vietnam_only_the_next_player_may_chi(ask, seat, winner, void):
    offer = {"players": 4, "card": "rC", "source": "discard", "seat": 0}
    answer = ask("fourcolour/claim", **offer, claim=f"{seat}:chi:rR rH", **VIETNAM).json
    assert (answer["winner"], answer["void"]) == (winner, void)


@pytest.mark.parametrize(
    ("points", "more", "each"),
    [
        (8, {}, -10),
        (1, {"short_close_pays_eleven": True}, -10),
        (10, {}, 1),
        (8, {"players": 5}, 1),
        (7, {"players": 5}, -10),
        (3, {"players": 5, "minimum": 1}, 4),
    ],
)
def test_in_taiwan_a_short_close_pays_ten_and_five_need_eight(ask, points, more, each):
    assert ask("fourcolour/score", meld_points=points, **TAIWAN, **more).json["each_pays"] == each


def test_the_minimum_follows_who_sat_at_the_hand(client):
    match = Match(client, "fourcolour", list("ABCD"), rules=TAIWAN, endless=True)
    match.add("score", closer=0, meld_points=8)
    match.add("seats", players=list("ABCDE"))
    match.add("score", closer=0, meld_points=8)
    state = match.add(
        "amend", round=1, **{"with": {"type": "score", "closer": 1, "meld_points": 9}}
    )
    assert [round["points"] for round in state["rounds"]] == [[10, -30, 10, 10, 0], [4, *[-1] * 4]]
