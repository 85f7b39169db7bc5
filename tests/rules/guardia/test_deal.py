from dataclasses import replace

import pytest

from referee.rules.cards import DECK, Card, read_cards
from referee.rules.guardia import GAME, Rules, deal
from tests.refusals import code

RULES = Rules()
DEALT = {"move": "deal", "dealer": "0", "guard": "5d Rc", "table": "2b 3s"}


def test_the_published_game():
    assert (GAME.seats, GAME.target) == ((2, 4), 251)
    on = [name for name, on in RULES.switches().items() if on]
    assert on == ["must_capture", "capturer_leads", "last_play_scopa", "primiera_needs_all_suits"]


@pytest.mark.parametrize("kind", ["accuso", "card", "deal", "dealer", "play", "shuffle"])
def test_a_move_needs_a_deal_under_way_and_a_deal_needs_none(kind):
    move = DEALT | {"move": kind, "cards": "5s Rb", "suit": "c", "play": "2s"}
    begun = deal.next_step(None, DEALT, RULES, 2).after
    states = (None, begun, replace(begun, plays=36))
    allowed = [not code(deal.next_step, state, move, RULES, 2) for state in states]
    assert allowed == [kind == "deal", kind in ("accuso", "play"), False]
    if kind == "deal":
        assert all(code(deal.next_step, at, move | {"dealer": "2"}, RULES, 2) for at in states)


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("batch_draw", [False, True])
def test_the_stock_and_the_hands_are_those_of_a_real_table(players, batch_draw):
    for dealer in range(players):
        now = deal.start(Rules(batch_draw=batch_draw), players, dealer, DECK[:2], DECK[2:4])
        held, stock = [4] * players, 36 - 4 * players
        for played, card in enumerate(DECK[4:], 1):
            assert (now.stock, now.hidden, now.over) == (stock, held[now.turn], False)
            assert now.turn == (dealer + played) % players
            assert now.draws_first == (dealer + 1) % players
            held[now.turn] -= 1
            now = deal.after_play(now, card, ())
            if not any(held) if batch_draw else played % players == 0:
                drawn = min(4 if batch_draw else 1, stock // players)
                held, stock = [n + drawn for n in held], stock - drawn * players
        assert now.over


def test_shown_cards_belong_to_their_player():
    now = deal.start(RULES, 4, 2, read_cards("5d Rc"), read_cards("2b 3s"))
    assert now.accuso_cards == ("Rd", "5c", "5s", "Rs", "5b", "Rb")
    now = deal.after_accuso(now, read_cards("5s Rb"), "c")
    assert (now.accusi, now.hidden, now.accuso_cards) == ((0, 1), 2, ("Rd", "5c", "Rs", "5b"))
    assert deal.hand_fault(replace(now, turn=0), Card("5s")) == "not_your_card"
    assert deal.hand_fault(replace(now, plays=24), Card("7s")) is None
    assert replace(now, plays=24).accuso_cards == ()
    now = deal.after_accuso(now, read_cards("5c Rd"), "c")
    assert (now.accusi, now.hidden, now.accuso_cards) == ((0, 2), 0, ())
    assert [deal.hand_fault(now, Card(card)) for card in ("5s", "7s")] == [None, "must_play_shown"]
    assert replace(now, turn=0).accuso_cards == ("Rs", "5b")


@pytest.mark.parametrize(
    ("table", "must_capture", "outcome"),
    [("Ab", True, ()), ("2b", True, ("2b",)), ("2b", False, None), ("6b 7s", True, None)],
)
def test_a_followed_play_goes_through_only_where_there_is_no_choice(table, must_capture, outcome):
    now = deal.start(Rules(must_capture=must_capture), 2, 0, read_cards("3d 5c"), DECK[:2])
    now = replace(now, table=read_cards(table))
    assert deal.only_outcome(now, Card("Cs")) == outcome
