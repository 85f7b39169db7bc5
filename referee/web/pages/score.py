"""Score a deal or a hand, or correct one."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from referee.forms.fields import FormData
from referee.forms.question import Question
from referee.match.log import Entry, Kind
from referee.match.tally import Round
from referee.web.catching_up import filled_in
from referee.web.matches import Match, open_match
from referee.web.recording import won_earlier
from referee.web.rendering import judged, leave, render, standing_round
from referee.web.saving import is_saving, save

blueprint = Blueprint("score", __name__, url_prefix="/m/<key>")


@blueprint.route("/score", methods=["GET", "POST"])
@blueprint.route("/score/<int:round_id>", methods=["GET", "POST"])
def page(key: str, round_id: int | None = None) -> ResponseReturnValue:
    values = FormData(request.values)
    refusal = save(key, values) if is_saving() else None
    match = open_match(key, writing=True)
    for version, entry in enumerate(match.tally.entries, 1):
        if entry.id == values.get("id"):  # this form has been saved
            leave(url_for("scoreboard.page", key=key, saved=entry.round or version))

    round = None if round_id is None else standing_round(match, round_id)
    if values.keys() <= {"id"}:
        values.update(_first_values(match, round))
    news = match.news_for(values.get("after"), "amend" if round else "points", round_id)
    form: Question
    if round or news is not None:  # the marks are those of the deal on the table, and no other
        form = match.view.score(values, match.tally, round)
    else:
        form = filled_in(match.view.score, values, match)
    shown = judged(form)
    if round and (answer := shown.get("answer")) and answer.score:
        change = Entry("", Kind.AMEND, "", score=answer.score, round=round.id)
        shown["won_earlier"] = won_earlier(match, change)
    return render(
        f"games/{match.view.name}/score.html",
        refusal,
        match=match,
        name="score",
        saving=True,
        round=round,
        number=match.number_of(round),
        news=news,
        **shown,
    )


def _first_values(match: Match, round: Round | None) -> FormData:
    """A correction starts from what was entered; a new round, in the way that was last used."""
    form = match.view.score
    if round:
        return form.reopened(round, match.tally)
    # Typed totals would hide what has been noted so far.
    noted = match.tally.moves or any(match.known[name].strip("0 ") for name in form.marked)
    unwanted = (None, *form.rare_ways, *(["points"] if noted else []))
    ways = (played.inputs.get("way") for played in match.tally.rounds)
    return FormData({"way": [str(way) for way in ways if way not in unwanted][-1:]})
