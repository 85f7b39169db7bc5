import pytest

from referee.rules import piles
from referee.rules.cards import DECK
from referee.rules.game import leader
from tests.refusals import code


def test_scope_need_two_cards_each_and_a_play_between_them():
    assert [n for n in range(8, 12) if code(piles.require_possible_scope, (9, n))] == [10, 11]
    for size, most in ((0, 0), (5, 2), (6, 3), (7, 3), (20, 10)):
        fit = [n for n in range(12) if not code(piles.require_cards_for_scope, [DECK[:size]], (n,))]
        assert fit == list(range(most + 1))


@pytest.mark.parametrize("sides", [2, 3])
def test_there_is_room_for_scope_just_when_some_split_of_the_deck_has_it(sides):
    splits = [(a, b, 40 - a - b) for a in range(41) for b in range(41 - a)]
    splits = [split[:sides] for split in splits if sides == 3 or not split[2]]
    for most_cards in (None, *range(sides)):
        fitting = [split for split in splits if leader(split) == most_cards]
        for scope in ((a, b, 3)[:sides] for a in range(12) for b in range(12)):
            fewest = (1, 7, 9)[:sides]
            room = any(
                all(n >= max(2 * s, f) for n, s, f in zip(split, scope, fewest, strict=True))
                for split in fitting
            )
            refused = code(piles.require_room_for_scope, [fewest], most_cards, scope)
            assert room != bool(refused), (most_cards, scope)


def test_two_level_piles_leave_a_third_twelve_cards_at_most():
    assert code(piles.require_room_for_scope, [(12, 12, 12)], None, (0, 0, 0)) is None
    assert (
        code(piles.require_room_for_scope, [(13, 13, 13)], None, (0, 0, 0)) == "no_room_for_scope"
    )
