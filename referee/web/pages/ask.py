"""Ask the referee: Check a play, Accuso and each game's other questions."""

from flask import Blueprint, abort, flash, request, url_for
from flask.typing import ResponseReturnValue

from referee.forms.fields import FormData
from referee.forms.question import Question
from referee.games import GAMES
from referee.games.view import GameView
from referee.web import session
from referee.web.catching_up import filled_in
from referee.web.matches import ANY_GAME, open_match
from referee.web.rendering import judged, leave, render
from referee.wording.language import _

blueprint = Blueprint("ask", __name__)


@blueprint.get(f"/{ANY_GAME}/<name>")
def without_match(game: str, name: str) -> ResponseReturnValue:
    """A blank form starts from this browser's own rules. An address from elsewhere has its own."""
    view, values = GAMES[game], FormData(request.args)
    if values.keys() <= {"players"}:
        values.update(session.own_rules(game) | {"own": "true"})
    question = _question(view, name)(values)
    page = render(f"games/{game}/{name}.html", view=view, name=name, **judged(question))
    if "own" in request.args:
        session.remember_rules(game, question.rules)
    return page


@blueprint.get("/m/<key>/ask/<name>")
def in_match(key: str, name: str) -> ResponseReturnValue:
    match, values = open_match(key), FormData(request.args)
    form = _question(match.view, name)
    if match.news_for(values.get("after"), "score") is not None:
        flash(_("A new deal has begun."))
        leave(url_for(".in_match", key=key, name=name))
    shown = judged(question := filled_in(form, values, match))
    may_note = match.stored.can_write and not match.tally.over
    notes = question.notes() if may_note else []
    return render(
        f"games/{match.view.name}/{name}.html", match=match, name=name, notes=notes, **shown
    )


def _question(view: GameView, name: str) -> type[Question]:
    return (name in view.pages and view.question(name)) or abort(404)
