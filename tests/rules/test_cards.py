from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.rules.cards import DECK, read_cards, read_suit, require_distinct, require_on_table
from referee.rules.problems import Unreadable
from tests.dictation import dictated
from tests.refusals import code, refusal


def test_a_card_is_in_one_place_and_is_taken_only_from_the_table():
    assert code(require_distinct, table=DECK[:3], play=DECK[3:4]) is None
    assert refusal(require_distinct, table=DECK[:3], play=["2d"]) == (
        "repeated_card",
        {"card": "2d"},
    )
    assert code(require_on_table, DECK[:2], DECK[:3]) is None
    assert refusal(require_on_table, DECK[2:4], DECK[:3]) == ("not_on_table", {"card": "4d"})


@pytest.mark.parametrize(
    ("text", "blamed"),
    [
        ("re di stelle 3d 4d", "re di stelle"),
        ("re di", "re di"),
        ("re stelle 3d 4d", "re stelle"),
        ("2d stelle 3d 4d", "stelle"),
        ("2d e", "e"),
        ("a 3d", "a 3d"),
        ("a Rc", "a Rc"),
    ],
)
def test_only_the_words_of_the_unknown_card_are_blamed(text, blamed):
    assert refusal(read_cards, text) == ("unknown_card", {"text": blamed})


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("2d 3d 4d and a king of cups and the ace of swords", "2d 3d 4d Rc As"),
        ("a 7 of cups 2d e 3d il 4d", "7c 2d 3d 4d"),
        ("2d a two cups a six swords", "2d 2c 6s"),
        ("donna di coppe donna di cuori", "Fc Cc"),
        ("re bello 3d sette bello", "Rd 3d 7d"),
    ],
)
def test_small_words_between_cards_are_passed_over(text, cards):
    assert read_cards(text) == tuple(cards.split())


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
        ("tre di denari, quattro di bastoni e asso di coppe", "3d 4b Ac"),
        ("il re di coppe.", "Rc"),
        ("8 spades 8 spade", "Fs Fs"),
        ("7♦ ７ｄ", "7d 7d"),
        ("♥\ufe0fK♠\ufe0f10 A♣", "Rc Rs Ab"),
        ("donna di denari, donna di spade, donna d", "Fd Fs Fd"),
        ("donna di quadri, donna ♠, regina di fiori, queen of cups", "Cd Cs Cb Cc"),
        ("L’asso d’oro ed un tré di mazze?", "Ad 3b"),
        ("A king of hearts and a 7 of clubs and the ten of diamonds", "Rc 7b Rd"),
        ("a d 7 d c c", "Ad 7d Cc"),
        ("方块7和紅心K。bảy bích và át cơ", "7d Rc 7s Ac"),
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
        ("re di stelle", "re di stelle"),
        ("7d e il Re di Stelle.", "Re di Stelle"),
        ("l’asso d’argento", "asso d’argento"),
        ("１１ｄ", "１１ｄ"),
        ("7d a 3c", "a 3c"),
        ("7d e", "e"),
        ("7d ?", "?"),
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
    assert [read_suit(word) for word in ("♦\ufe0f", "Cuori.", "ｓ", "clubs")] == list("dcsb")


@given(st.lists(st.sampled_from(DECK)), st.sampled_from([" ", ",", " ; ", "\r\n"]), st.booleans())
def test_any_spelling_reads_back(cards, separator, shout):
    text = separator.join(cards)
    assert read_cards(text.upper() if shout else text.lower()) == tuple(cards)


def test_any_dictation_reads_back():
    random = Random(1)
    ranks = {"A": "a 1 asso ace", "7": "7 sette seven", "F": "8 J fante", "C": "c Q regina"}
    suits = {"d": "d ori ♦", "c": "c cuori cups", "s": "spade spades ♠\ufe0f", "b": "b fiori"}
    for _ in range(500):
        cards = random.choices([card for card in DECK if card.rank in ranks], k=4)
        text = dictated(
            random,
            [
                random.choice([" ", " di ", " of "]).join(
                    random.choice(words.split()) for words in (ranks[card.rank], suits[card.suit])
                )
                for card in cards
            ],
        )
        assert read_cards(text) == tuple(cards), text
