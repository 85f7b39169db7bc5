"""The home page, and each game's own menu."""

from itertools import chain

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from referee.games import GAMES
from referee.web import session
from referee.web.matches import ANY_GAME

blueprint = Blueprint("home", __name__)

MATCHES_CONSIDERED = 10  # each one has to be tallied


@blueprint.get("/")
def page() -> ResponseReturnValue:
    """It has room for one match: the newest that is unfinished, or else the newest."""
    recent = session.matches(most=MATCHES_CONSIDERED)
    matches = (match for match in recent if not match.damaged)
    unfinished = (m for m in recent if not (m.damaged or m.tally.over or m.newest))
    return render_template("home.html", latest=next(chain(unfinished, matches), None))


@blueprint.get(f"/{ANY_GAME}/menu")
def game_menu(game: str) -> ResponseReturnValue:
    return render_template("game_menu.html", view=GAMES[game])
