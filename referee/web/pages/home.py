"""The home page, the rules, and the switches that a browser remembers."""

from flask import Blueprint, abort, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.web import browser
from referee.web.games import ANY_GAME, GAMES
from referee.web.language import LANGUAGES

blueprint = Blueprint("home", __name__)

MATCHES_ON_THE_HOME_PAGE = 3
MATCHES_CONSIDERED = 12  # each one has to be tallied
PREFERENCES = {
    "language": tuple(LANGUAGES),
    "theme": ("light", "dark"),
    "faces": ("chinese", "western"),
}


@blueprint.get("/")
def index() -> ResponseReturnValue:
    """The newest match, then unfinished ones first. The history has the rest."""
    matches = browser.matches()[:MATCHES_CONSIDERED]
    matches[1:] = sorted(matches[1:], key=lambda match: match.tally.winner is not None)
    return render_template("home.html", matches=matches[:MATCHES_ON_THE_HOME_PAGE])


@blueprint.get(f"/{ANY_GAME}/rules")
def rules(game: str) -> ResponseReturnValue:
    return render_template(f"games/{game}/rules.html", view=GAMES[game])


@blueprint.get("/prefer/<name>/<value>")
def prefer(name: str, value: str) -> ResponseReturnValue:
    if value not in PREFERENCES.get(name, ()):
        abort(404)
    came_from = request.referrer or ""
    ours = came_from.startswith(request.url_root)
    response = redirect(came_from if ours else url_for(".index"))
    response.set_cookie(
        name,
        value,
        max_age=current_app.permanent_session_lifetime,
        path=request.script_root or "/",
        secure=request.is_secure,
        httponly=True,
        samesite="Lax",
    )
    return response
