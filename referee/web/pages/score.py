"""Score a deal or a hand, or correct one."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from referee.forms.fields import FormData
from referee.match.tally import Round
from referee.web.matches import Match, open_match
from referee.web.rendering import leave_if_saved, render
from referee.wording import news

blueprint = Blueprint("score", __name__, url_prefix="/m/<key>")


@blueprint.get("/score")
@blueprint.get("/score/<int:round_id>")
def page(key: str, round_id: int | None = None) -> ResponseReturnValue:
    match = open_match(key, writing=True)
    round = None if round_id is None else match.standing_round(round_id)
    leave_if_saved(match, then=url_for("scoreboard.page", key=key))
    return score_page(match, request.args or _first_values(match, round), round)


def score_page(
    match: Match, values: FormData, round: Round | None, alert: str | None = None
) -> tuple[str, int]:
    begun = values.get("version", match.tally.version, type=int)
    return render(
        f"games/{match.view.name}/score.html",
        match.view.score(values, match.tally),
        view=match.view,
        name="score",
        match=match,
        saving=True,
        round=round,
        number=match.number_of(round),
        draft=_draft_name(match, round, begun),
        news=news.since(match.tally, begun),
        here=url_for("score.page", key=match.key, round_id=round and round.id),
        alert=alert,
    )


def _draft_name(match: Match, round: Round | None, begun: int) -> str:
    """A draft is outdated by the next round, and by each move of a round that is being followed."""
    if round:
        return f"amend-{round.id}"
    return f"{match.number_of(None, begun)}-{len(match.tally.moves)}"


def _first_values(match: Match, round: Round | None) -> FormData:
    """A correction starts from what was entered; a new round, in the way that was last used."""
    if round:
        return match.view.score.reopened(round, match.tally)
    values = match.known
    # Typed totals would hide what a followed round has counted so far.
    unwanted = (None, *match.view.score.rare_ways, *(["points"] if values else []))
    ways = (played.inputs.get("way") for played in match.tally.rounds)
    values.setlist("way", [str(way) for way in ways if way not in unwanted][-1:])
    return values
