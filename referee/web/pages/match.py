"""The scoreboard, a round's sheet, and the forms that write to a match."""

from contextlib import suppress
from functools import partial

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from referee.rules.problems import Problem
from referee.web import browser
from referee.web.fields import Values
from referee.web.matches import Match, open_match, store
from referee.web.pages.forms import submit_entry
from referee.web.pages.questions import score_page
from referee.web.pages.setup import settings_page

blueprint = Blueprint("match", __name__, url_prefix="/m/<key>")


@blueprint.get("")
def scoreboard(key: str) -> ResponseReturnValue:
    match = open_match(key)
    browser.remember(match)
    return _scoreboard(match)


@blueprint.get("/share")
def share(key: str) -> ResponseReturnValue:
    match = open_match(key)
    return render_template("match/share.html", match=match, view=match.view)


@blueprint.get("/round/<int:round_id>")
def sheet(key: str, round_id: int) -> ResponseReturnValue:
    match = open_match(key)
    round = match.standing_round(round_id)
    question = match.view.score(match.view.score.reopened(round, match.tally), match.tally)
    context = {"round": round, "number": match.number_of(round), "form": question}
    with suppress(Problem):
        # Today's rules only illustrate a round: what stands is what was awarded.
        if (answer := question.ask()).score == round.score:
            context["answer"] = answer
    return render_template("match/round.html", match=match, view=match.view, **context)


@blueprint.post("")
def submit(key: str) -> ResponseReturnValue:
    return submit_entry(key, partial(_form_again, key), then=url_for(".scoreboard", key=key))


@blueprint.post("/delete")
def delete(key: str) -> ResponseReturnValue:
    match = store().find(key)
    if match and not match.can_write:
        store().forget(browser.identity(), match.id)
    elif match:
        store().delete(key)
        flash(key, "deleted")
    return redirect(url_for("home.index"), 303)


@blueprint.post("/restore")
def restore(key: str) -> ResponseReturnValue:
    store().restore(key)
    return redirect(url_for(".scoreboard", key=key), 303)


def _scoreboard(match: Match, alert: str | None = None) -> str:
    return render_template("match/scoreboard.html", match=match, view=match.view, alert=alert)


def _form_again(key: str, values: Values, alert: str | None = None) -> str:
    match = open_match(key, writing=True)
    if values.get("type") == "settings":
        return settings_page(match, values, alert)
    if values.get("type") == "score":
        return score_page(match, values, None, alert)[0]
    for round in match.tally.rounds:
        if values.get("type") == "amend" and values.get("round") == str(round.id):
            return score_page(match, values, round, alert)[0]
    return _scoreboard(match, alert)
