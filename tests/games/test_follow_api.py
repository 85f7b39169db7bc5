from random import Random

import pytest

from referee.rules.cards import DECK
from referee.rules.guardia import GAME
from tests.support import Match, cases, refusal

DEALT = {"guard": "5d Rc", "table": "2b 3s"}


@pytest.mark.parametrize("case", cases("guardia-deals"))
def test_recorded_deals_replay(shared_client, case):
    players = list("ABCD")[: case["players"]]
    match = Match(shared_client, players=players, dealer=case["dealer"], rules=case["rules"])
    state = match.add("deal", guard=case["guard"], table=case["table"])
    for move in case["moves"]:
        assert state["deal"]["turn"] == move["player"]
        if move["type"] == "play":
            assert sorted(state["deal"]["table"]) == sorted(move["table"])
            assert state["deal"]["briscola"] == move["briscola"]
        state = match.add(**move)
    assert state["deal"] is None
    assert (state["totals"], state["rounds"][0]["items"]) == (case["points"], case["items"])
    assert "Cavalli" in shared_client.get(f"{match.page}/follow").text
    reopened = match.add("undo")
    assert (reopened["rounds"], reopened["deal"]["plays"]) == ([], 35)
    assert match.add("redo")["rounds"] == state["rounds"]


def play_a_random_deal(match, random, players, rules, ask):
    """Real hands and a real stock, kept apart from what the app works out."""
    stock = random.sample(DECK, 40)
    hands = [[stock.pop() for _ in range(4)] for _ in range(players)]
    table, guard = [stock.pop(), stock.pop()], [stock.pop(), stock.pop()]
    deal = match.add("deal", guard=guard, table=table)["deal"]
    piles, scope, accusi, shown, last = [[], []], [0, 0], [0, 0], [], None
    for play in range(1, 37):
        seat, hand = deal["turn"], hands[deal["turn"]]
        assert (deal["stock"], sorted(deal["table"])) == (len(stock), sorted(table))
        everywhere = [stock, table, *hands, *piles, guard if stock else []]
        assert sorted(card for place in everywhere for card in place) == sorted(DECK)
        for pair in ((a, b) for a in hand for b in hand if a != b and not {a, b} & set(shown)):
            if [card[0] for card in pair] == [card[0] for card in guard]:
                deal = match.add("accuso", cards=pair, suit=pair[0][1])["deal"]
                shown += pair
                accusi[seat % 2] += 1
        card = hand.pop(random.randrange(len(hand)))
        asked = {"guard": guard, "table": table, "play": card, "briscola": deal["briscola"]}
        take = ask("guardia/check", **asked, **rules).json["can_take"]
        take = take if rules["must_capture"] or random.random() < 0.8 else []
        if take:
            swept = len(table) == 1 and table[0][0] == card[0]
            scope[seat % 2] += swept and (play < 36 or rules["last_play_scopa"])
            piles[seat % 2] += [card, *take]
            last = seat
        table = [other for other in table if other not in take] if take else [*table, card]
        state = match.add("play", play=card, take=take, player=seat)
        deal = state["deal"]
        if stock and play % players == 0 and not (rules["batch_draw"] and any(hands)):
            for _ in range(min(4 if rules["batch_draw"] else 1, len(stock) // players)):
                for held in hands:
                    held.append(stock.pop())
            table += [] if stock else guard
    piles[last % 2] += table
    return state, {"pile": piles[0], "scope": scope, "accusi": accusi}


@pytest.mark.parametrize("seed", range(24))
def test_random_deals_keep_40_cards_and_score_as_their_piles(shared_client, ask, seed):
    random, players = Random(seed), (2, 4)[seed % 2]
    rules = {name: random.random() < 0.5 for name in GAME.house.switches()}
    match = Match(shared_client, players=list("ABCD")[:players], rules=rules)
    state, piles = play_a_random_deal(match, random, players, rules, ask)
    assert state["totals"] == ask("guardia/score", **piles, **rules).json["points"]


@pytest.fixture
def match(shared_client):
    match = Match(shared_client)
    match.add("deal", **DEALT)
    return match


def reasons(response):
    assert response.status_code == 422
    return sorted(response.json["error"]["reasons"])


def test_a_refused_play_gets_the_referees_verdict_and_may_stand(match, ask):
    play = {"play": "3c", "take": "2b 3s"}
    refused = match.send("play", **play)
    assert reasons(refused) == ["below_guard", "not_higher"]
    assert refused.json["error"]["message"] == ask("guardia/check", **DEALT, **play).json["message"]
    assert match.state["version"] == 1
    assert match.add("play", **play, stands=True)["deal"]["table"] == []
    assert "let it stand" in match.client.get(f"{match.page}/follow").text


def test_turns_and_seen_cards_are_checked(match):
    assert reasons(match.send("play", play="2c", player=0, stands=True)) == ["not_your_turn"]
    assert refusal(match.send("play", play="5d")) == (422, "already_seen", "play")
    assert refusal(match.send("play", play="Ac", take="7d")) == (422, "not_on_table", "take")
    assert refusal(match.send("deal", **DEALT))[:2] == (409, "deal_in_progress")


def test_shown_cards_belong_to_their_owner(match):
    match.add("accuso", cards="5s Rs", suit="d")
    assert reasons(match.send("accuso", cards="5s Rb", suit="d")) == ["already_used"]
    match.add("accuso", cards="5b Rb", suit="d")
    assert reasons(match.send("accuso", cards="5c Rd", suit="d")) == ["no_hidden_cards"]
    assert 'id="accuso"' not in match.client.get(f"{match.page}/follow").text
    assert reasons(match.send("play", play="2c", stands=True)) == ["must_play_shown"]
    match.add("play", play="5s")
    assert reasons(match.send("play", play="5b")) == ["not_your_card"]
    assert 'id="accuso"' in match.client.get(f"{match.page}/follow").text


def test_giving_up_scores_the_deal_the_ordinary_way(match):
    match.add("accuso", cards="5s Rs", suit="d")
    assert 'name="accusi" value="1"' in match.client.get(f"{match.page}/score").text
    assert match.add("score", pile="7d Ac", accusi="0,1")["deal"] is None
    assert refusal(match.send("play", play="2c"))[:2] == (409, "no_deal")
    assert match.add("undo")["deal"]["briscola"] == "d"
    assert match.add("abandon")["deal"] is None


@pytest.mark.parametrize("carries", [True, False])
def test_the_briscola_carries_over_only_by_house_rule(shared_client, carries):
    case = next(c for c in cases("guardia-deals") if c["moves"][-1]["briscola"] and not c["rules"])
    players, rules = list("ABCD")[: case["players"]], {"briscola_carries_over": carries}
    match = Match(shared_client, players=players, dealer=case["dealer"], rules=rules)
    match.add("deal", guard=case["guard"], table=case["table"])
    for move in case["moves"]:
        match.add(**move)
    carried = case["moves"][-1]["briscola"] if carries else None
    assert match.add("deal", **DEALT)["deal"]["briscola"] == carried


def test_a_page_that_can_no_longer_act_does_not_offer_to(shared_client):
    match = Match(shared_client)
    match.add("deal", **DEALT)
    play = f"{match.page}/follow/play?play="
    assert "Record the play" in shared_client.get(f"{play}4c&choose=true").text
    assert "Record the play" not in shared_client.get(f"{play}5d").text
    match.add("end")
    assert 'name="play"' not in shared_client.get(f"{match.page}/follow").text
    assert 'id="save"' not in shared_client.get(f"{match.page}/score").text
    for move in ("deal", "play", "accuso"):
        assert shared_client.get(f"{match.page}/follow/{move}").status_code == 303
