"""Ask the referee: Check a play, Accuso and each game's other questions."""

from urllib.parse import urlencode

from flask import Blueprint, abort, flash, request, url_for
from flask.typing import ResponseReturnValue

from referee.forms.fields import FormData
from referee.forms.question import Question
from referee.games import GAMES
from referee.games.view import GameView
from referee.web import recording, session
from referee.web.catching_up import filled_in
from referee.web.matches import ANY_GAME, open_match
from referee.web.rendering import is_fragment, leave, render
from referee.wording.language import _

blueprint = Blueprint("ask", __name__)


@blueprint.get(f"/{ANY_GAME}/<name>")
def without_match(game: str, name: str) -> ResponseReturnValue:
    """A blank form starts from this browser's own rules. An address from elsewhere has its own."""
    view, values = GAMES[game], FormData(request.args)
    if values.keys() <= {"players"}:
        values.update(session.own_rules(game) | {"own": "true"})
    question = _question(view, name)(values)
    page = render(f"games/{game}/{name}.html", question, view=view, name=name)
    if "own" in request.args:
        session.remember_rules(game, question.rules)
    return page


@blueprint.route("/m/<key>/ask/<name>", methods=["GET", "POST"])
def in_match(key: str, name: str) -> ResponseReturnValue:
    """Only a POST, which is a player's own tap, writes marks: Back or a reload never does."""
    match, values = open_match(key), FormData(request.values)
    form, here = _question(match.view, name), url_for(".in_match", key=key, name=name)
    if match.news_for(values.get("after"), "score") is not None:
        flash(_("A new deal has begun."))
        leave(here)
    if request.method == "POST":
        recording.note(key, form, values)
        match = open_match(key)
        if not is_fragment():
            values.pop("csrf_token", None)
            leave(f"{here}?{urlencode(list(values.items(multi=True)))}")
    question, known = filled_in(form, values, match)
    template = f"games/{match.view.name}/{name}.html"
    return render(template, question, view=match.view, name=name, match=match, known=known)


def _question(view: GameView, name: str) -> type[Question]:
    return (name in view.pages and view.question(name)) or abort(404)
