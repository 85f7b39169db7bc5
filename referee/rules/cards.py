"""The 40-card Italian deck, and how its cards are typed."""

from collections.abc import Iterable, Iterator
from itertools import product

from referee.rules.problems import Impossible, Unreadable
from referee.rules.words import Word, key, openings, read, refusal, vocabulary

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


def _names() -> Iterator[tuple[str, str]]:
    for (rank_word, rank), (suit_word, suit) in product(_RANK_WORDS.items(), _SUIT_WORDS.items()):
        queen = rank_word == "donna" and suit_word not in _ITALIAN_SUITS
        code = ("C" if queen else rank) + suit
        yield f"{rank_word} {suit_word}", code
        yield from ((f"{rank_word} {link} {suit_word}", code) for link in _LINKS)
        if rank_word.isdigit() or len(rank_word + suit_word) == 2:
            yield rank_word + suit_word, code
        if not suit_word.isascii():  # symbols and Chinese may come first
            yield f"{suit_word} {rank_word}", code
    for rank_word, space in product(("sette", "7", "re"), ("", " ")):
        yield f"{rank_word}{space}bello", _RANK_WORDS[rank_word] + "d"


_NAMES = dict(_names())


def read_cards(text: str) -> Cards:
    return read(text, _first_card, _refuse)


def _first_card(words: list[Word]) -> tuple[Card, int] | None:
    return next(((Card(_NAMES[name]), n) for name, n in openings(words) if name in _NAMES), None)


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
