"""One round's sheet."""

from typing import Any

from flask import Blueprint
from flask.typing import ResponseReturnValue

from referee.forms.fields import FormData
from referee.forms.payments import AdjustmentForm
from referee.match.log import Entry, Kind
from referee.web.matches import open_match
from referee.web.recording import won_earlier
from referee.web.rendering import illustrated, render, standing_round

blueprint = Blueprint("sheet", __name__, url_prefix="/m/<key>")


@blueprint.get("/round/<int:round_id>")
def page(key: str, round_id: int) -> ResponseReturnValue:
    match = open_match(key)
    adjustments = {line.id: line for line in match.tally.adjustments}
    round = adjustments.get(round_id) or standing_round(match, round_id)
    shown: dict[str, Any] = (
        {"form": AdjustmentForm(FormData(), match.tally)}
        if round.adjustment
        else illustrated(match, round)
    )
    return render(
        "match/sheet.html",
        match=match,
        round=round,
        number=None if round.adjustment else match.number_of(round),
        won_earlier=won_earlier(match, Entry("", Kind.REMOVE, "", round=round.id)),
        **shown,
    )
