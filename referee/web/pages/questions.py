"""The referee and scoring pages, on their own or inside a match."""

from flask import Blueprint, abort, request, url_for
from flask.typing import ResponseReturnValue

from referee.match.tally import Round
from referee.web import browser
from referee.web.fields import Values
from referee.web.games import ANY_GAME, GAMES
from referee.web.games.view import GameView
from referee.web.matches import Match, open_match
from referee.web.pages.forms import leave_if_saved, render
from referee.web.questions import Question
from referee.web.wording import news

blueprint = Blueprint("questions", __name__)


@blueprint.get(f"/{ANY_GAME}/<name>")
def alone(game: str, name: str) -> ResponseReturnValue:
    view = GAMES[game]
    return render(f"games/{game}/{name}.html", _question(view, name)(request.args), view=view, name=name)


@blueprint.get("/m/<key>/ask/<name>")
def in_match(key: str, name: str) -> ResponseReturnValue:
    match = open_match(key)
    values = request.args or match.known or browser.recall_deal(match)
    question = _question(match.view, name)(values, match.tally)
    if request.args:
        browser.remember_deal(match, question)
    template = f"games/{match.view.name}/{name}.html"
    return render(template, question, view=match.view, name=name, match=match)


@blueprint.get("/m/<key>/score")
@blueprint.get("/m/<key>/score/<int:round_id>")
def score(key: str, round_id: int | None = None) -> ResponseReturnValue:
    match = open_match(key, writing=True)
    round = None if round_id is None else match.standing_round(round_id)
    leave_if_saved(match, then=url_for("match.scoreboard", key=key))
    return score_page(match, request.args or _first_values(match, round), round)


def score_page(
    match: Match, values: Values, round: Round | None, alert: str | None = None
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
        news=news.since(match, begun),
        here=url_for("questions.score", key=match.key, round_id=round and round.id),
        alert=alert,
    )


def _draft_name(match: Match, round: Round | None, begun: int) -> str:
    """A draft is outdated by the next round, and by each move of a round that is being followed."""
    if round:
        return f"amend-{round.id}"
    return f"{match.number_of(None, begun)}-{len(match.tally.moves)}"


def _question(view: GameView, name: str) -> type[Question]:
    return (name in view.pages and view.question(name)) or abort(404)


def _first_values(match: Match, round: Round | None) -> Values:
    """A correction starts from what was entered; a new round, in the way that was last used."""
    if round:
        return match.view.score.reopened(round, match.tally)
    values = match.known
    # Typed totals would hide what a followed round has counted so far.
    unwanted = (None, *match.view.score.rare_ways, *(["points"] if values else []))
    ways = (played.inputs.get("way") for played in match.tally.rounds)
    values.setlist("way", [str(way) for way in ways if way not in unwanted][-1:])
    return values
