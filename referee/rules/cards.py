"""The 40-card Italian deck, and how its cards are typed."""

from collections.abc import Iterable
from itertools import product

from referee.rules.problems import Impossible, Unreadable
from referee.rules.words import Word, key, read, refusal, two_parts, vocabulary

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
        "A": "1 asso uno ace one át xì 一",
        "2": "due two deuce hai 二",
        "3": "tre three ba 三",
        "4": "quattro four bốn 四",
        "5": "cinque five năm 五",
        "6": "sei six sáu 六",
        "7": "sette seven bảy 七",
        "F": "8 j fante fantina donna otto jack knave eight bồi tám 八",
        "C": "9 q cavallo cavaliere regina nove knight horse horseman queen nine đầm chín 九",
        "R": "10 k re dieci king ten già mười 十",
    }
)
_FRENCH_SUITS = vocabulary(
    {
        "d": "♦ ♢ quadri diamonds diamond rô 方塊 方块 方片",
        "c": "♥ ♡ ❤ cuori hearts heart cơ 紅心 红心 紅桃 红桃",
        "s": "♠ ♤ picche spades bích 黑桃",
        "b": "♣ ♧ fiori clubs club chuồn tép 梅花",
    }
)
_ITALIAN_SUITS = vocabulary(
    {
        "d": "denari denaro danari ori oro soldi monete coins coin",
        "c": "coppe coppa cups cup",
        "s": "spade spada swords sword",
        "b": "bastoni bastone mazze batons baton",
    }
)
_SUIT_WORDS = _FRENCH_SUITS | _ITALIAN_SUITS
_LINKS = ("di", "d'", "de", "of")
_SUITS_AFTER = {key(f"{link} {suit}"): suit for link in ("", *_LINKS) for suit in _SUIT_WORDS}
_SUITS_BEFORE = {suit for suit in _SUIT_WORDS if not suit.isascii()}  # symbols and Chinese
_BELLI = ("sette", "7", "re")
_ONE_WORD = {
    rank + suit: _RANK_WORDS[rank] + _SUIT_WORDS[suit]
    for rank, suit in product(_RANK_WORDS, _SUIT_WORDS)
    if rank.isdigit() or len(rank + suit) == 2
} | {f"{rank}bello": _RANK_WORDS[rank] + "d" for rank in _BELLI}


def read_cards(text: str) -> Cards:
    return read(text, _first_card, _refuse)


def _first_card(words: list[Word]) -> tuple[Card, int] | None:
    if words[0].key in _ONE_WORD:
        return Card(_ONE_WORD[words[0].key]), 1
    if found := two_parts(words, _RANK_WORDS, _SUITS_AFTER):
        return _card(found[0], _SUITS_AFTER[found[1]]), found[2]
    if found := two_parts(words, _SUITS_BEFORE, _RANK_WORDS):
        return _card(found[1], found[0]), found[2]
    if found := two_parts(words, _BELLI, ("bello",)):
        return _card(found[0], "denari"), found[2]
    return None


def _card(rank: str, suit: str) -> Card:
    queen = rank == "donna" and suit not in _ITALIAN_SUITS
    return Card(("C" if queen else _RANK_WORDS[rank]) + _SUIT_WORDS[suit])


def _refuse(words: list[Word]) -> Unreadable:
    linked = len(words) > 1 and words[1].key in _LINKS
    return refusal(words[: 3 if linked else 1 + (words[0].key in _RANK_WORDS)])


def read_suit(text: str) -> str:
    if suit := _SUIT_WORDS.get(key(text)):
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
