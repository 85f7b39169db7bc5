"""Ask the referee: Check a play, Accuso and each game's other questions."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from referee.forms.question import Question
from referee.games import GAMES
from referee.games.view import GameView
from referee.web import session
from referee.web.matches import ANY_GAME, open_match
from referee.web.rendering import render

blueprint = Blueprint("ask", __name__)


@blueprint.get(f"/{ANY_GAME}/<name>")
def without_match(game: str, name: str) -> ResponseReturnValue:
    view = GAMES[game]
    return render(
        f"games/{game}/{name}.html", _question(view, name)(request.args), view=view, name=name
    )


@blueprint.get("/m/<key>/ask/<name>")
def in_match(key: str, name: str) -> ResponseReturnValue:
    match = open_match(key)
    values = request.args or match.known or session.recall_deal(match)
    question = _question(match.view, name)(values, match.tally)
    if request.args:
        session.remember_deal(match, question)
    template = f"games/{match.view.name}/{name}.html"
    return render(template, question, view=match.view, name=name, match=match)


def _question(view: GameView, name: str) -> type[Question]:
    return (name in view.pages and view.question(name)) or abort(404)
