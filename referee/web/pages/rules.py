"""A game's rules."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from referee.games import GAMES
from referee.web.matches import ANY_GAME

blueprint = Blueprint("rules", __name__)


@blueprint.get(f"/{ANY_GAME}/rules")
def page(game: str) -> ResponseReturnValue:
    return render_template(f"games/{game}/rules.html", view=GAMES[game])
