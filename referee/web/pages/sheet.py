"""One round's sheet."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from referee.web.matches import open_match
from referee.web.rendering import illustrated, standing_round

blueprint = Blueprint("sheet", __name__, url_prefix="/m/<key>")


@blueprint.get("/round/<int:round_id>")
def page(key: str, round_id: int) -> ResponseReturnValue:
    match = open_match(key)
    for line in match.tally.adjustments:
        if line.id == round_id:
            return render_template(
                "match/sheet.html", match=match, view=match.view, round=line, form=match
            )
    round = standing_round(match, round_id)
    context = {"round": round, "number": match.number_of(round), **illustrated(match, round)}
    return render_template("match/sheet.html", match=match, view=match.view, **context)
