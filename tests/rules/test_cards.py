import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.rules.cards import DECK, read_cards, read_suit
from referee.rules.problems import Unreadable


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("7D rc", "7d Rc"),
        ("1d,8c;9s\n10b", "Ad Fc Cs Rb"),
        ("Jd Qd Kd", "Fd Cd Rd"),
        ("7 di denari re di coppe", "7d Rc"),
        ("Settebello, asso di ori, king of cups", "7d Ad Rc"),
        ("re bello sette bello", "Rd 7d"),
        ("c c 3 spade 4bastoni", "Cc 3s 4b"),
        ("  ", ""),
    ],
)
def test_typed_cards(typed, cards):
    assert read_cards(typed) == tuple(cards.split())


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("7d 11d", "11d"),
        ("7", "7"),
        ("7, d", "7"),
        ("re di cuori", "re di cuori"),
        ("donna di spade", "donna di spade"),
        ("7d7c", "7d7c"),
        ("cori", "cori"),
    ],
)
def test_unknown_cards_are_named(typed, named):
    with pytest.raises(Unreadable) as refusal:
        read_cards(typed)
    assert refusal.value.facts == {"text": named}


def test_suit_is_a_letter_or_a_name():
    assert [read_suit(word) for word in ("D", "coppe", " Swords", "b")] == list("dcsb")


@given(st.lists(st.sampled_from(DECK)), st.sampled_from([" ", ",", " ; ", "\r\n"]), st.booleans())
def test_any_spelling_reads_back(cards, separator, shout):
    text = separator.join(cards)
    assert read_cards(text.upper() if shout else text.lower()) == tuple(cards)
