"""Entering what happens: a score, an adjustment, a mark, or the moves of a followed deal."""

from urllib.parse import urlencode

from flask import Blueprint, abort, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from referee.forms.adjustments import AdjustmentForm
from referee.forms.fields import FormData
from referee.forms.question import Question
from referee.match.entries import Amend
from referee.match.tally import Conflict, Round
from referee.web.match import Match
from referee.web.matches import open_match
from referee.web.recording import won_earlier
from referee.web.screens import illustrated, is_saving, judged, leave, render, save, standing_round
from referee.web.staleness import changes_since, filled_in
from referee.wording.problems import sentence

blueprint = Blueprint("deal", __name__, url_prefix="/m/<key>")


@blueprint.route("/score", methods=["GET", "POST"])
@blueprint.route("/score/<int:round_id>", methods=["GET", "POST"])
def score(key: str, round_id: int | None = None) -> ResponseReturnValue:
    values = FormData(request.values)
    refusal = save(key) if is_saving() else None
    match = open_match(key, writing=True)
    for version, entry in enumerate(match.tally.entries, 1):
        if entry.id == values.get("id"):  # this form has been saved
            saved = entry.round if isinstance(entry, Amend) else version
            leave(url_for("match.scoreboard", key=key, saved=saved))

    round = None if round_id is None else standing_round(match, round_id)
    if values.keys() <= {"id"}:
        values.update(_first_values(match, round))
    if refusal and refusal.code == "unusual_total":  # the form itself then warns
        values["warned"], refusal = " ".join(values.getlist("points")), None
    news = changes_since(match, values.get("after"), "amend" if round else "points", round_id)
    form: Question
    if round or news is not None:  # the marks are those of the deal on the table, and no other
        form = match.view.score(values, match.tally, round)
    else:
        form = filled_in(match.view.score, values, match)
    shown = judged(form)
    if round and (answer := shown.get("answer")) and answer.score:
        change = Amend("", "", round.id, answer.score)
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


@blueprint.route("/adjust", methods=["GET", "POST"])
def adjust(key: str) -> ResponseReturnValue:
    values = FormData(request.values)
    refusal = save(key) if is_saving() else None
    match = open_match(key, writing=True)
    if match.tally.has(values.get("id")):
        leave(url_for("match.scoreboard", key=key))
    news = changes_since(match, values.get("after"), "adjust")
    shown = judged(AdjustmentForm(values, match.tally))
    return render("match/adjust.html", refusal, match=match, news=news, **shown)


@blueprint.route("/mark/<name>", methods=["GET", "POST"])
def mark(key: str, name: str) -> ResponseReturnValue:
    values = FormData(request.values)
    refusal = save(key) if is_saving() else None
    match = open_match(key, writing=True)
    form = match.view.marks
    if not (form and name in form.pages):
        abort(404)
    over = match.tally.has(values.get("id")) or not match.takes_marks
    if over or changes_since(match, values.get("after"), "mark") is not None:
        leave(url_for("match.scoreboard", key=key))
    template = f"games/{match.view.name}/mark_{name}.html"
    return render(template, refusal, match=match, name=name, **judged(form(values, match.tally)))


@blueprint.route("/follow", methods=["GET", "POST"])
def follow(key: str) -> ResponseReturnValue:
    refusal = None
    if is_saving() and not (refusal := save(key)):
        return redirect(url_for(".follow", key=key), 303)
    if refusal and refusal.code == "choose_capture":
        choice = {name: request.form.get(name) for name in ("play", "after")} | {"choose": "true"}
        return redirect(f"{url_for('.move', key=key, name='play')}?{urlencode(choice)}", 303)
    match = open_match(key)
    tally, steps = match.tally, match.follower.steps
    last_round = tally.rounds[-1].moves if tally.rounds and not tally.moves else ()
    return render(
        f"games/{match.view.name}/follow.html",
        refusal,
        match=match,
        steps=steps(() if tally.over else tally.moves, tally),
        finished=steps(last_round, tally),
        **illustrated(match, tally.rounds[-1]) if last_round else {},
    )


@blueprint.route("/follow/<name>", methods=["GET", "POST"])
def move(key: str, name: str) -> ResponseReturnValue:
    values = FormData(request.values)
    refusal = save(key) if is_saving() else None
    match = open_match(key, writing=True)
    if name not in match.follower.forms:
        abort(404)
    saved = match.tally.has(values.get("id"))
    changes = None if saved else changes_since(match, values.get("after"), name)
    if changes is not None:
        flash(sentence(Conflict("outdated", news=changes)))
    opening, *later = match.follower.forms
    possible = [] if match.tally.over else later if match.tally.moves else [opening]
    if saved or changes is not None or name not in possible:
        leave(url_for(".follow", key=key))
    shown = judged(filled_in(match.follower.forms[name], values, match))
    template = f"games/{match.view.name}/follow_{name}.html"
    return render(template, refusal, match=match, name=name, **shown)
