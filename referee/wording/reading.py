"""Reading cards and suits: as the rules do, and under any name that a catalogue prints."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from contextvars import Context
from functools import cache
from itertools import product
from typing import TypeVar

from referee.rules import cards as italian
from referee.rules.cards import DECK, Cards
from referee.rules.fourcolour import faces
from referee.rules.problems import Ambiguous, Unreadable
from referee.rules.words import key, phrases, refusal
from referee.wording.cards import french, name, suit_names, the
from referee.wording.language import LANGUAGES, spoken

Read = TypeVar("Read")
Names = Callable[[], Iterable[tuple[str, str]]]  # each a name and its code, as now spoken


def read_cards(text: str) -> Cards:
    return _read(text, italian.read_cards, _card_names)


def read_faces(text: str) -> faces.Faces:
    return _read(text, faces.read_faces, _face_names)


def read_suit(text: str) -> str:
    return _read(text, italian.read_suit, _suit_names)


def _card_names() -> Iterable[tuple[str, str]]:
    return [(printed(card), card) for card in DECK for printed in (name, the)]


def _face_names() -> Iterable[tuple[str, str]]:
    return [(name(face), face) for face in faces.FACES]


def _suit_names() -> Iterable[tuple[str, str]]:
    return [(printed, suit) for suit, printed in suit_names().items()]


def _read(text: str, plain: Callable[[str], Read], names: Names) -> Read:
    """Plain reading comes first, so that codes wait for no catalogue."""
    try:
        return plain(text)
    except Unreadable as problem:
        coded = "".join(_in_codes(text, _printed(plain, names)))
        if coded == text:
            raise
        try:
            return plain(coded)
        except Unreadable as still:
            # A refusal quotes what was typed, never a code that was put in its place.
            raise (still if str(still.facts["text"]) in text else problem) from None


@cache
def _printed(plain: Callable[[str], object], names: Names) -> dict[tuple[str, ...], set[str]]:
    """The codes that each name is printed for, if plain reading does not know it."""

    def printed_in(language: str, poker: bool) -> Iterable[tuple[str, str]]:
        spoken.set(language)
        french.set(poker)
        return names()

    codes: dict[tuple[str, ...], set[str]] = {}
    for language, poker in product(LANGUAGES, (False, True)):
        for printed, code in Context().run(printed_in, language, poker):
            with suppress(Unreadable):
                plain(printed)
                continue
            codes.setdefault(tuple(key(printed).split()), set()).add(code)
    return codes


def _in_codes(text: str, printed: dict[tuple[str, ...], set[str]]) -> Iterator[str]:
    """The text in pieces, with a code in the place of each printed name."""
    longest, done = max(map(len, printed), default=0), 0
    for words in phrases(text):
        keys = tuple(word.key for word in words)
        for at, length in product(range(len(words)), range(longest, 0, -1)):
            start = words[at].found.start()
            if start >= done and (codes := printed.get(keys[at : at + length])):
                named = words[at : at + length]
                if len(codes) > 1:
                    raise refusal(named, Ambiguous)
                yield f"{text[done:start]} {min(codes)} "
                done = named[-1].found.end()
    yield text[done:]
