"""Tonight: who has won the evening, and its matches."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from referee.web.matches import open_match
from referee.web.rendering import render

blueprint = Blueprint("tonight", __name__, url_prefix="/m/<key>")


@blueprint.get("/tonight")
def page(key: str) -> ResponseReturnValue:
    evening = (match := open_match(key)).evening
    latest = (evening.matches or [match])[-1]
    return render("match/tonight.html", match=latest, opened=match, evening=evening)
