"""The language being spoken, and the catalogues: one .po file for each but English."""

from collections.abc import Iterable
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

import polib

CATALOGUES = Path(__file__).parent.parent / "translations"
LANGUAGES = ("en", *sorted(path.stem for path in CATALOGUES.glob("*.po")))
WIDE_STOPS = tuple("。！？")

spoken = ContextVar("language", default="en")


def _(message: str, **values: object) -> str:
    return catalogue(spoken.get()).gettext(message) % values


def ngettext(one: str, many: str, count: int, **values: object) -> str:
    """`num` stands for the count, as it does in templates."""
    return catalogue(spoken.get()).ngettext(one, many, count) % {"num": count, **values}


def pgettext(context: str, message: str) -> str:
    """For an English word with two meanings."""
    return catalogue(spoken.get()).pgettext(context, message)


def N_(message: str) -> str:
    """Marks a message for translation where it is declared, for `_` to translate later."""
    return message


def prose(sentences: Iterable[str]) -> str:
    """One after another. A full-width stop brings its own space."""
    told = ""
    for sentence in sentences:
        told += sentence if not told or told.endswith(WIDE_STOPS) else f" {sentence}"
    return told


def own_name(language: str) -> str:
    """Each catalogue translates this word as its own language's name."""
    return catalogue(language).gettext("English")


@cache
def catalogue(language: str) -> NullTranslations:
    """Compiled in memory, so that there is no build step and no stale binary."""
    if language == "en":
        return NullTranslations()
    return GNUTranslations(BytesIO(polib.pofile(CATALOGUES / f"{language}.po").to_binary()))
