"""Adjust the score: a penalty, or points that the table has agreed on."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from referee.forms.fields import FormData
from referee.forms.payments import AdjustmentForm
from referee.web.matches import open_match
from referee.web.rendering import judged, leave, render
from referee.web.saving import is_saving, save

blueprint = Blueprint("adjust", __name__, url_prefix="/m/<key>")


@blueprint.route("/adjust", methods=["GET", "POST"])
def page(key: str) -> ResponseReturnValue:
    values = FormData(request.values)
    refusal = save(key, values) if is_saving() else None
    match = open_match(key, writing=True)
    if match.tally.has(values.get("id")):
        leave(url_for("scoreboard.page", key=key))
    news = match.news_for(values.get("after"), "adjust")
    shown = judged(AdjustmentForm(values, match.tally))
    return render("match/adjust.html", refusal, match=match, news=news, **shown)
