import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.rules import primiera
from referee.rules.cards import DECK, read_cards
from referee.rules.guardia import Rules, score
from referee.rules.piles import with_the_rest
from tests.refusals import code, refusal

RULES = Rules()


def counts(denari, honours, most_cards=None, settebello=1, primiera=1):
    """From the first side's denari, and its Assi, Re, Cavalli and Fanti."""
    held = {rank: (n, 4 - n) for rank, n in zip("ARCF", honours, strict=True)}
    return score.Counts(most_cards, settebello, primiera, (denari, 10 - denari), held)


def mirrored(counts):
    prizes = (counts.most_cards, counts.settebello, counts.primiera)
    honours = {rank: held[::-1] for rank, held in counts.honours.items()}
    others = (None if side is None else 1 - side for side in prizes)
    return score.Counts(*others, counts.denari[::-1], honours)


@settings(max_examples=300)
@given(st.permutations(DECK), st.integers(0, 40), st.booleans())
def test_real_piles_give_consistent_counts_and_81_points(deck, size, all_suits):
    rules = Rules(primiera_needs_all_suits=all_suits)
    counts = score.count(with_the_rest([tuple(deck[:size])]), rules)
    score.require_consistent(counts, rules)
    points = score.score(counts, (0, 0), (0, 0)).points
    assert sum(points) == 81 - 5 * [counts.primiera, counts.most_cards].count(None)
    assert score.can_be_dealt(points)


@pytest.mark.parametrize(("total", "possible"), [(70, False), (71, True), (73, False), (84, True)])
def test_totals_that_no_deal_gives(total, possible):
    assert score.can_be_dealt((40, total - 40)) == possible


def test_the_totals_that_a_deal_can_give():
    """81 in the deck, less up to two tied prizes, with up to 3 accusi and 18 scope."""
    missing = [n for n in range(71, 181) if not score.can_be_dealt((n - 7, 7))]
    assert missing == [72, 73, 75, *range(78, 174, 5), 176, 178, 179]
    assert not any(score.can_be_dealt((n, 0)) for n in (*range(71), *range(181, 200)))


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
