"""Which language a request is answered in: the one chosen in the app, else the browser's."""

from flask import Flask, request

from referee.wording.cards import french
from referee.wording.language import LANGUAGES, catalogue, pgettext, spoken


def _language_of(tag: str) -> str:
    """Without its script or region, so that any Chinese phone gets the Chinese."""
    return tag.lower().replace("_", "-").partition("-")[0]


_BY_LANGUAGE = {_language_of(tag): tag for tag in LANGUAGES}


def install(app: Flask) -> None:
    app.before_request(_choose)
    app.jinja_env.add_extension("jinja2.ext.i18n")
    app.jinja_env.install_gettext_callables(  # type: ignore[attr-defined]
        lambda message: catalogue(spoken.get()).gettext(message),
        lambda one, many, count: catalogue(spoken.get()).ngettext(one, many, count),
        newstyle=True,
        pgettext=pgettext,
    )


def is_api() -> bool:
    return request.path.startswith("/api/")


def _choose() -> None:
    """Werkzeug's own best match would prefer a later exact `en` to an earlier `it-IT`."""
    chosen = (request.args if is_api() else request.cookies).get("language")
    wanted = [chosen or "", *(tag for tag, quality in request.accept_languages if quality)]
    found = (_BY_LANGUAGE.get(_language_of(tag)) for tag in wanted)
    spoken.set(next(filter(None, found), "en"))
    french.set(not is_api() and request.cookies.get("suits") == "french")
