"""Splitting typed text into the words that name cards."""

import re
from collections.abc import Iterator, Mapping

_BETWEEN_CARDS = re.compile(r"[,;\r\n]")


def phrases(text: str) -> Iterator[list[str]]:
    """Runs of words. A card's name may span spaces, but never a comma or a line break."""
    return (part.split() for part in _BETWEEN_CARDS.split(text))


def vocabulary(names: Mapping[str, str]) -> dict[str, str]:
    """From each letter's space-separated names, the letter that each lower-case word means."""
    return {
        word: letter for letter, words in names.items() for word in [letter.lower(), *words.split()]
    }
