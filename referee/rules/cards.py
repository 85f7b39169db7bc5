"""The 40-card Italian deck, and how its cards are typed."""

from collections.abc import Iterable

from referee.rules.problems import Impossible, Unreadable
from referee.rules.words import phrases, vocabulary

RANKS = "A234567FCR"
SUITS = "dcsb"


class Card(str):
    """A rank and a suit, such as `7d`."""

    def __init__(self, code: str) -> None:
        self.rank, self.suit = code[0], code[1]


Cards = tuple[Card, ...]

DECK: Cards = tuple(Card(rank + suit) for suit in SUITS for rank in RANKS)
SETTEBELLO = Card("7d")

_RANK_WORDS = vocabulary(
    {
        "A": "1 asso ace",
        "2": "due two",
        "3": "tre three",
        "4": "quattro four",
        "5": "cinque five",
        "6": "sei six",
        "7": "sette seven",
        "F": "8 j fante otto jack knave",
        "C": "9 q cavallo nove knight horse queen",
        "R": "10 k re dieci king",
    }
)
_SUIT_WORDS = vocabulary(
    {
        "d": "denari denaro danari ori oro coins coin",
        "c": "coppe coppa cups cup",
        "s": "spade spada swords sword",
        "b": "bastoni bastone clubs club batons baton",
    }
)
_ONE_WORD = {
    rank_word + suit_word: Card(rank + suit)
    for rank_word, rank in _RANK_WORDS.items()
    for suit_word, suit in _SUIT_WORDS.items()
    if rank_word.isdigit() or len(rank_word + suit_word) == 2
} | {"settebello": SETTEBELLO, "rebello": Card("Rd")}


def read_cards(text: str) -> Cards:
    cards = []
    for words in phrases(text):
        start = 0
        while start < len(words):
            card, length = _first_card(words[start : start + 3])
            cards.append(card)
            start += length
    return tuple(cards)


def _first_card(typed: list[str]) -> tuple[Card, int]:
    """The card that these words begin with, and how many of them it uses."""
    words = [word.lower() for word in typed]
    if words[0] in _ONE_WORD:
        return _ONE_WORD[words[0]], 1
    if words[1:2] == ["bello"] and words[0] + "bello" in _ONE_WORD:
        return _ONE_WORD[words[0] + "bello"], 2
    linked = words[1:2] in (["di"], ["of"])
    length = 3 if linked else 2
    if words[0] not in _RANK_WORDS:
        raise Unreadable("unknown_card", text=" ".join(typed) if linked else typed[0])
    if len(words) >= length and words[length - 1] in _SUIT_WORDS:
        return Card(_RANK_WORDS[words[0]] + _SUIT_WORDS[words[length - 1]]), length
    raise Unreadable("unknown_card", text=" ".join(typed[:length]))


def read_suit(text: str) -> str:
    if suit := _SUIT_WORDS.get(text.strip().lower()):
        return suit
    raise Unreadable("unknown_suit", text=text)


def require_distinct(**fields: Iterable[Card]) -> None:
    seen = set()
    for field, cards in fields.items():
        for card in cards:
            if card in seen:
                raise Impossible("repeated_card", field, card=card)
            seen.add(card)


def require_on_table(take: Cards, table: Cards) -> None:
    require_distinct(take=take)
    lying = set(table)
    for card in take:
        if card not in lying:
            raise Impossible("not_on_table", "take", card=card)
