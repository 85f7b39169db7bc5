"""Adjust the score: a penalty, or points that the table has agreed on."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from referee.forms.fields import FormData
from referee.forms.payments import AdjustmentForm
from referee.web.matches import Match, open_match
from referee.web.rendering import (
    leave,
    render,
)

blueprint = Blueprint("adjust", __name__, url_prefix="/m/<key>")


@blueprint.get("/adjust")
def page(key: str) -> ResponseReturnValue:
    match = open_match(key, writing=True)
    if match.tally.has(request.args.get("id")):
        leave(url_for("scoreboard.page", key=key))
    return adjust_page(match, request.args)


def adjust_page(match: Match, values: FormData, alert: str | None = None) -> tuple[str, int]:
    form, here = AdjustmentForm(values, match.tally), url_for("adjust.page", key=match.key)
    return render(
        "match/adjust.html",
        form,
        view=match.view,
        match=match,
        here=here,
        news=match.news_for(values.get("after"), "adjust"),
        alert=alert,
    )
