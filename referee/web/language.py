"""English and Italian, chosen from the browser and switchable."""

from functools import cache, cached_property, lru_cache
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import NullTranslations, Translations
from flask import Flask, g, request
from flask_babel import Babel, Domain
from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header

LANGUAGES = {"en": "English", "it": "Italiano"}
CATALOGUES = Path(__file__).parent.parent / "translations"


def current() -> str:
    language: str | None = g.get("language")
    if not language:
        chosen = None if is_api() else request.cookies.get("language")
        language = (
            chosen if chosen in LANGUAGES else _preferred(request.headers.get("Accept-Language"))
        )
        g.language = language
    return language


def is_api() -> bool:
    return request.path.startswith("/api/")


def _(message: str, **values: object) -> str:
    return _catalogue(current()).gettext(message) % values


def N_(message: str) -> str:
    """Marks a message for translation where it is declared, for `_` to translate later."""
    return message


def install(app: Flask) -> None:
    _Babel(app, locale_selector=lambda: Locale(current()))  # type: ignore[no-untyped-call]


@lru_cache(maxsize=64)
def _preferred(header: str | None) -> str:
    """Werkzeug's own best match would prefer a later exact `en` to an earlier `it-IT`."""
    wanted = (tag[:2].lower() for tag, q in parse_accept_header(header, LanguageAccept) if q)
    return next((language for language in wanted if language in LANGUAGES), "en")


@cache
def _catalogue(language: str) -> NullTranslations:
    """Compiled in memory, so that there is no build step and no stale binary."""
    if language == "en":
        return NullTranslations()
    compiled = BytesIO()
    with (CATALOGUES / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    return Translations(BytesIO(compiled.getvalue()))


class _Domain(Domain):
    def get_translations(self) -> NullTranslations:
        return _catalogue(current())


class _Babel(Babel):
    @cached_property
    def domain_instance(self) -> Domain:
        return _Domain()  # type: ignore[no-untyped-call]
