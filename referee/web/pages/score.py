"""Score a deal or a hand, or correct one."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from referee.forms.fields import FormData
from referee.match.tally import Round
from referee.web import recording
from referee.web.catching_up import filled_in
from referee.web.matches import Match, open_match
from referee.web.rendering import leave, render, standing_round

blueprint = Blueprint("score", __name__, url_prefix="/m/<key>")


@blueprint.route("/score", methods=["GET", "POST"])
@blueprint.get("/score/<int:round_id>")
def page(key: str, round_id: int | None = None) -> ResponseReturnValue:
    match, values = open_match(key, writing=True), FormData(request.values)
    for version, entry in enumerate(match.tally.entries, 1):
        if entry.id == values.get("id"):  # this form has been saved
            leave(url_for("sheet.page", key=key, round_id=entry.round or version))
    round = None if round_id is None else standing_round(match, round_id)
    if request.method == "POST":
        recording.note(key, match.view.score, values)
        match = open_match(key)
    if values.keys() <= {"id"}:
        values.update(_first_values(match, round))
    return score_page(match, values, round)


def score_page(
    match: Match, values: FormData, round: Round | None, alert: str | None = None
) -> tuple[str, int]:
    changes = match.news_for(
        values.get("after"), "amend" if round else "score", round.id if round else None
    )
    if not round and changes is None:  # the marks are those of the deal on the table, and no other
        question, known = filled_in(match.view.score, values, match)
    else:
        question, known = match.view.score(values, match.tally), {}
    return render(
        f"games/{match.view.name}/score.html",
        question,
        view=match.view,
        name="score",
        match=match,
        known=known,
        saving=True,
        round=round,
        number=match.number_of(round),
        news=changes,
        here=url_for("score.page", key=match.key, round_id=round and round.id),
        alert=alert if changes is None else None,
    )


def _first_values(match: Match, round: Round | None) -> FormData:
    """A correction starts from what was entered; a new round, in the way that was last used."""
    if round:
        return match.view.score.reopened(round, match.tally)
    # Typed totals would hide what has been noted so far.
    noted = match.tally.moves or ((marks := match.marks) and any(marks.scope + marks.accusi))
    unwanted = (None, *match.view.score.rare_ways, *(["points"] if noted else []))
    ways = (played.inputs.get("way") for played in match.tally.rounds)
    return FormData({"way": [str(way) for way in ways if way not in unwanted][-1:]})
