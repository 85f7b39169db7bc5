"""The limits of Guardia's marks, counts and deals."""

from dataclasses import replace
from random import Random

import pytest

from referee.rules import primiera
from referee.rules.cards import DECK, Card, read_cards
from referee.rules.guardia import GAME, Rules, deal, marks, play, replay, score
from referee.rules.marks import Marks
from tests.refusals import code, refusal

RULES = Rules()
DEALT = {"move": "deal", "dealer": "0", "guard": "5d Rc", "table": "2b 3s"}


def test_the_published_game():
    assert (GAME.seats, GAME.target) == ((2, 4), 251)
    on = [name for name, on in RULES.switches().items() if on]
    assert on == ["must_capture", "capturer_leads", "last_play_scopa", "primiera_needs_all_suits"]


def test_the_totals_that_a_deal_can_give():
    """81 in the deck, less up to two tied prizes, with up to 3 accusi and 18 scope."""
    missing = [n for n in range(71, 181) if not score.can_be_dealt((n - 7, 7))]
    assert missing == [72, 73, 75, *range(78, 174, 5), 176, 178, 179]
    assert not any(score.can_be_dealt((n, 0)) for n in (*range(71), *range(181, 200)))


def counts(denari, honours, most_cards=None, settebello=1, primiera=1):
    """From the first side's denari, and its Assi, Re, Cavalli and Fanti."""
    held = {rank: (n, 4 - n) for rank, n in zip("ARCF", honours, strict=True)}
    return score.Counts(most_cards, settebello, primiera, (denari, 10 - denari), held)


def mirrored(counts):
    prizes = (counts.most_cards, counts.settebello, counts.primiera)
    honours = {rank: held[::-1] for rank, held in counts.honours.items()}
    others = (None if side is None else 1 - side for side in prizes)
    return score.Counts(*others, counts.denari[::-1], honours)


@pytest.mark.parametrize(
    ("given", "refused"),
    [
        (counts(0, (1, 1, 1, 1), primiera=0), ("needs_denari", {})),
        (counts(1, (1, 1, 1, 1), settebello=0, primiera=0), None),
        (counts(7, (3, 1, 0, 0)), None),
        (counts(8, (3, 1, 0, 0)), ("too_many_denari", {"given": 8, "most": 7})),
        (counts(8, (3, 1, 0, 0), settebello=0), None),
        (counts(9, (3, 1, 0, 0), settebello=0), ("too_many_denari", {"given": 9, "most": 8})),
        (counts(1, (0, 0, 0, 0)), ("pile_too_small", {"most": 19})),
        (counts(2, (0, 0, 0, 0)), None),
        (counts(0, (0, 0, 0, 0), most_cards=1), None),
        (counts(1, (1, 0, 0, 0), most_cards=0), ("pile_too_small", {"most": 20})),
        (counts(2, (1, 0, 0, 0), most_cards=0), None),
        (counts(0, (1, 1, 1, 0), primiera=None), ("primiera_not_tied", {})),
        (counts(0, (1, 1, 1, 1), primiera=None), None),
        (counts(1, (1, 1, 1, 0), primiera=None), None),
    ],
)
def test_counts_must_come_from_some_piles(given, refused):
    assert refusal(score.require_consistent, given, RULES) == refused
    assert refusal(score.require_consistent, mirrored(given), RULES) == refused


@pytest.mark.parametrize(
    ("given", "most"),
    [
        (counts(9, (3, 3, 3, 3), 1, 0), 11),  # 12 honours and 5 low denari leave 23 cards
        (counts(10, (3, 3, 3, 3), 1, 0, 0), 11),
        (counts(4, (3, 3, 3, 3), 1), 14),
        (counts(4, (3, 3, 3, 3), 1, 0), 13),
        (counts(7, (3, 3, 0, 0), 1), 14),
    ],
)
def test_scope_must_fit_in_the_cards_that_the_other_side_leaves(given, most):
    assert code(score.require_consistent, given, RULES, (0, most)) is None
    assert code(score.require_consistent, given, RULES, (0, most + 1)) == "no_room_for_scope"


def test_the_settebello_is_a_denaro():
    given = counts(0, (1, 1, 1, 1), settebello=0)
    assert code(score.require_consistent, given, RULES) == "needs_denari"


def test_a_deal_has_three_accusi_at_most_and_the_settebello_is_the_best_denaro():
    given = counts(5, (2, 2, 2, 2))
    assert [n for n in range(5) if code(score.score, given, (0, 0), (1, n))] == [3, 4]
    for piles, refused in (
        (("6d 7c 6s 6b", "7d 6c 7s 7b"), None),
        (("7d 6c 6s 6b", "6d 7c 7s 7b"), "settebello_is_best"),
    ):
        best = primiera.compare([read_cards(pile) for pile in piles], False)
        assert code(score.require_consistent, given, RULES, best=best) == refused


@pytest.mark.parametrize(
    ("guard", "most"),
    [(4, 1), (5, 3), (21, 3), (22, 1), (None, 3), ("5d 5c", 1), ("5d Rc", 3), ("Rc 5d", 3)],
)
def test_a_pair_as_the_guard_leaves_one_accuso(guard, most):
    guard = read_cards(guard) if isinstance(guard, str) else guard
    allowed = [n for n in range(6) if not code(marks.require_possible, Marks((), (0, n), guard))]
    assert allowed == list(range(most + 1))


@pytest.mark.parametrize(
    ("guard", "shown", "faults"),
    [
        (15, "", []),
        (14, "", ["wrong_ranks"]),
        (16, "", ["wrong_ranks"]),
        (15, "6d Cd", ["wrong_ranks"]),
        (None, "5d Rd 5c Rc", []),
        (None, "5s Rd", ["already_used"]),
        (read_cards("6d Cd"), "", ["wrong_ranks"]),
    ],
)
def test_an_accuso_is_judged_by_what_is_known_of_the_guard(guard, shown, faults):
    noted = Marks((0, 0), (0, 0), guard, shown=read_cards(shown))
    assert list(marks.accuso_faults(noted, read_cards("5s Rb"), None, RULES)) == faults


def test_the_last_deal_followed_replaces_the_marks_before_it():
    again = DEALT | {"guard": "2d 3d", "briscola": "s"}
    notes = [{"scopa": "0"}, DEALT, again, {"move": "play", "play": "2s"}, {"scopa": "1"}]
    found = marks.replayed(Marks.blank(2), notes, RULES, 2)
    assert found == Marks((0, 1), (0, 0), ("2d", "3d"), "s")
    assert marks.last_briscola([{}, {"suit": "c"}, again]) == "c"
    assert marks.last_briscola([{"briscola": "none"}, again]) is None


def test_the_last_correction_names_the_dealer():
    corrections = [{"move": "dealer", "dealer": seat} for seat in "123"]
    [step] = replay.steps([DEALT, *corrections], RULES, 4)
    assert (step.after.dealer, step.after.turn, step.stands) == (3, 0, False)


@pytest.mark.parametrize("kind", ["accuso", "card", "deal", "dealer", "play", "shuffle"])
def test_a_move_needs_a_deal_under_way_and_a_deal_needs_none(kind):
    move = DEALT | {"move": kind, "cards": "5s Rb", "suit": "c", "play": "2s"}
    begun = replay.next_step(None, DEALT, RULES, 2).after
    states = (None, begun, replace(begun, plays=36))
    allowed = [not code(replay.next_step, state, move, RULES, 2) for state in states]
    assert allowed == [kind == "deal", kind in ("accuso", "dealer", "play"), False]
    if kind in ("deal", "dealer"):
        assert all(code(replay.next_step, at, move | {"dealer": "2"}, RULES, 2) for at in states)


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


def test_the_ranks_that_would_take_are_those_of_the_cards_that_would():
    random = Random(1)
    for _ in range(300):
        table = tuple(random.sample(DECK, random.randint(1, 4)))
        guard, suit, wanted = random.randint(4, 22), random.choice("dcsb"), table[:2]
        takers = {
            card.rank
            for card in DECK
            if card not in table and card.suit != suit
            if not play.faults(play.Play(guard, table, card, wanted, suit), RULES)
        }
        asked = play.Play(guard, table, DECK[0], briscola=suit)
        assert set(play.ranks_that_would_take(asked, wanted, RULES)) == takers


@pytest.mark.parametrize(
    ("table", "must_capture", "outcome"),
    [("Ab", True, ()), ("2b", True, ("2b",)), ("2b", False, None), ("6b 7s", True, None)],
)
def test_a_followed_play_goes_through_only_where_there_is_no_choice(table, must_capture, outcome):
    now = deal.start(Rules(must_capture=must_capture), 2, 0, read_cards("3d 5c"), DECK[:2])
    now = replace(now, table=read_cards(table))
    assert deal.only_outcome(now, Card("Cs")) == outcome
