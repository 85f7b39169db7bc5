from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.rules.cards import DECK, SUITS, read_cards
from referee.rules.guardia import Rules
from referee.rules.guardia.play import Play, judge, ranks_that_would_take

WORTH = dict(zip("234567FCRA", range(2, 12), strict=True))


def play(guard, table, card, take="", briscola=None):
    return Play(guard, read_cards(table), read_cards(card)[0], read_cards(take), briscola)


def plainly_legal(guard, table, card, take, briscola, rules):
    if len(table) == 1 and table[0][0] == card[0]:
        return table[0][1] != briscola
    if card[1] == briscola:
        return all(taken[1] != briscola or WORTH[taken[0]] < WORTH[card[0]] for taken in take)
    return (
        all(WORTH[taken[0]] < WORTH[card[0]] for taken in take)
        and sum(WORTH[each[0]] for each in (card, *take)) >= guard
        and (rules.plain_takes_briscola or all(taken[1] != briscola for taken in take))
    )


@pytest.mark.parametrize(
    ("guard", "table", "card", "briscola", "can_take"),
    [
        (20, "3d 4b 5s", "6c", None, ""),
        (20, "3d 4b 5s", "Fc", None, "3d 4b 5s"),
        (14, "Cd 2b", "3c", None, ""),
        (14, "Cd 2b", "Cc", None, ""),
        (14, "Cd 2b", "Rc", None, "Cd 2b"),
        (14, "Cd 2b", "Ac", None, "Cd 2b"),
        (20, "3s 4b 5c", "2c", "c", "3s 4b"),
        (20, "3s 4b 5c", "6c", "c", "3s 4b 5c"),
    ],
)
def test_the_authors_examples(guard, table, card, briscola, can_take):
    verdict = judge(play(guard, table, card, table, briscola), Rules())
    assert verdict.can_take == read_cards(can_take)
    assert verdict.legal == (can_take == table)


def test_cards_that_would_have_made_the_capture():
    failed = play(20, "3d 4b 5s", "6c")
    assert ranks_that_would_take(failed, failed.table, Rules()) == list("FCRA")


def test_a_huge_table_is_counted_without_listing():
    table = tuple(card for card in DECK if card.rank not in "AR")
    assert judge(Play(4, table, DECK[0], table), Rules()).ways == 2**32 - 1


@settings(max_examples=300)
@given(
    st.integers(4, 22),
    st.lists(st.sampled_from(DECK), min_size=1, max_size=7, unique=True),
    st.sampled_from([None, *SUITS]),
    st.builds(Rules, must_capture=st.booleans(), plain_takes_briscola=st.booleans()),
)
def test_captures_agree_with_brute_force(guard, cards, briscola, rules):
    card, table = cards[0], tuple(cards[1:])
    takes = [take for size in range(len(table)) for take in combinations(table, size + 1)]
    legal = [take for take in takes if plainly_legal(guard, table, card, take, briscola, rules)]
    for take in takes:
        assert judge(Play(guard, table, card, take, briscola), rules).legal == (take in legal)
    spare = [other for other in DECK if other.suit != briscola and other not in table]
    for take in takes[-1:]:
        would = {
            other[0] for other in spare if plainly_legal(guard, table, other, take, briscola, rules)
        }
        assert (
            set(ranks_that_would_take(Play(guard, table, card, take, briscola), take, rules))
            == would
        )
    discard = judge(Play(guard, table, card, (), briscola), rules)
    assert discard.legal == (not legal or not rules.must_capture)
    assert discard.ways == len(legal)
    assert discard.can_take == max(legal, key=len, default=())
