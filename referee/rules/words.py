"""Reading cards from text as people type and dictate it. Each deck brings its own names."""

import re
import unicodedata
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from referee.rules.problems import Ambiguous, Unreadable

AnyCard = TypeVar("AnyCard", bound=str)

COMMAS = "[,，、､]"
STOPS = r"[;；.．。｡…!！\r\n]|(?<=\w)[?？]"  # a "?" on its own stands for a card not known
_LONGEST_NAME = 5  # in words: tướng màu xanh lá cây
_LONGEST_MELD = _LONGEST_NAME + 3

_APOSTROPHES = "'’‘ʼ＇`´"
_GAPS = rf'\s{_APOSTROPHES}"“”«»「」()（）\-－‐-—·・+&\u200b-\u200f\ufeff'
# Suit symbols and Chinese characters need no spaces around them.
_SIGNS = r"♠-♧❤\u2f00-\u2fdf\u3400-\u9fff\uf900-\ufaff"
_WORD = re.compile(
    rf"(?P<stop>{COMMAS}|{STOPS})|[dDｄＤ][{_APOSTROPHES}]|[{_SIGNS}][\ufe00-\ufe0f]?"
    rf"|(?:(?!{COMMAS}|{STOPS})[^{_GAPS}{_SIGNS}])+"
)
_PLAIN = str.maketrans(dict.fromkeys(_APOSTROPHES, "'") | {"đ": "d"})
_TOLD_BY_ACCENTS = ("tướng", "tượng")


class Word(str):
    """As it was typed. Its `key` is the same in any case and width, with or without accents."""

    def __new__(cls, found: re.Match[str]) -> "Word":
        return super().__new__(cls, found[0])

    def __init__(self, found: re.Match[str]) -> None:
        self.found, self.key = found, _folded(found[0])


@lru_cache(maxsize=512)
def _folded(word: str) -> str:
    word = unicodedata.normalize("NFKC", word).lower()
    if word in _TOLD_BY_ACCENTS:
        return word
    letters = unicodedata.normalize("NFD", word.translate(_PLAIN))
    return "".join(each for each in letters if unicodedata.category(each)[0] != "M")


def phrases(text: str) -> Iterator[list[Word]]:
    """Runs of words. A card's name may span spaces, but never a comma, a stop or a line break."""
    words: list[Word] = []
    for found in _WORD.finditer(text):
        if found["stop"]:
            yield words
            words = []
        else:
            words.append(Word(found))
    yield words


def key(text: str) -> str:
    """The spelling under which a name is looked up."""
    return " ".join(word.key for words in phrases(text) for word in words)


def vocabulary(names: Mapping[str, str]) -> dict[str, str]:
    """From each letter's space-separated names, the letter that each name's key means."""
    return {
        key(name): letter for letter, words in names.items() for name in [letter, *words.split()]
    }


def _openings(words: Sequence[Word]) -> Iterator[tuple[str, int]]:
    """The keys of the names that these words could begin with, and their lengths, longest first."""
    keys = [word.key for word in words]
    for length in range(len(keys), 0, -1):
        yield " ".join(keys[:length]), length


def two_parts(
    words: Sequence[Word], firsts: Container[str], seconds: Container[str]
) -> tuple[str, str, int] | None:
    """The keys of a name's two parts, such as rank and suit, and how many words they use."""
    for first, cut in _openings(words):
        for second, more in _openings(words[cut:]) if first in firsts else ():
            if second in seconds:
                return first, second, cut + more
    return None


def refusal(words: Sequence[Word], kind: type[Unreadable] = Unreadable) -> Unreadable:
    first, last = words[0].found, words[-1].found
    return kind("unknown_card", text=first.string[first.start() : last.end()])


CONJUNCTIONS = key("e ed poi and then và với 和 與 与 跟 及").split()
_ARTICLES = key("il lo la l un una the an con quân").split()


def read(
    text: str,
    first_card: Callable[[list[Word]], tuple[AnyCard, int] | None],
    refuse: Callable[[list[Word]], Unreadable],
) -> tuple[AnyCard, ...]:
    """`first_card` gives the card that some words begin with, and how many of them it uses."""

    def read_phrase(words: list[Word]) -> tuple[AnyCard, ...]:
        def ahead(start: int) -> list[Word]:
            return words[start : start + _LONGEST_NAME]

        # "a red" is an Advisor, but "a red horse" a Horse: only what follows can tell.
        readings: list[tuple[int, tuple[AnyCard, ...]]] = [(0, ())]
        tried: set[int] = set()
        while readings:
            at, cards = readings.pop()
            if at == len(words):
                return cards
            for start in reversed(_starts(words, at)):
                if start not in tried and (found := first_card(ahead(start))):
                    readings.append((start + found[1], (*cards, found[0])))
                tried.add(start)
        raise refuse(ahead(max(tried)))

    return tuple(card for words in phrases(text) for card in read_phrase(words))


def one_reading(
    words: list[Word],
    first_cards: Callable[[list[Word]], Iterable[tuple[tuple[AnyCard, ...], int]]],
    refuse: Callable[[list[Word]], Unreadable],
) -> tuple[AnyCard, ...]:
    """For names that can be parted in several ways: all must give the same cards."""
    readings: dict[int, set[tuple[AnyCard, ...]]] = {0: {()}}
    furthest = 0
    for at in range(len(words)):
        so_far = sorted(readings.pop(at, ()))[:2]  # two are enough to refuse
        for start in _starts(words, at) if so_far else ():
            furthest = max(furthest, start)
            for cards, used in first_cards(words[start : start + _LONGEST_MELD]):
                readings.setdefault(start + used, set()).update(each + cards for each in so_far)
    if not readings:
        raise refuse(words[furthest:])
    whole, *others = readings[len(words)]
    if others:
        raise refusal(words, Ambiguous)
    return whole


def _starts(words: list[Word], at: int) -> list[int]:
    """Where the next name may start: here, or after a conjunction, an article or both."""
    starts = [at]
    if words[at].key in CONJUNCTIONS:
        starts.append(at + 1)
    match [word.key for word in words[starts[-1] : starts[-1] + 3]]:
        case [article, *_] if article in _ARTICLES:
            starts.append(starts[-1] + 1)
        # Before a code, "a" is rather an Asso or an Advisor left unfinished.
        case ["a", name, *rest] if (name.isalpha() and len(name) > 2) or rest == ["of"]:
            starts.append(starts[-1] + 1)
    return [start for start in starts if start < len(words)]
