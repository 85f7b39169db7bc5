"""The scoreboard, a round's sheet, and the forms that write to a match."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.rules.problems import Problem
from referee.web import browser, errors, recording
from referee.web.fields import Values
from referee.web.language import _
from referee.web.matches import Match, open_match, store
from referee.web.pages.questions import score_page, standing_round
from referee.web.pages.setup import settings_page
from referee.web.wording.problems import sentence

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
    round = standing_round(match, round_id)
    question = match.view.score(match.view.score.reopened(round, match.tally), match.tally)
    context = {"round": round, "number": match.tally.rounds.index(round) + 1, "form": question}
    with suppress(Problem):
        # Today's rules only illustrate a round: what stands is what was awarded.
        if (answer := question.ask()).score == round.score:
            context["answer"] = answer
    return render_template("match/round.html", match=match, view=match.view, **context)


@blueprint.post("")
def submit(key: str) -> ResponseReturnValue:
    return submit_entry(key, partial(_form_again, key), then=url_for(".scoreboard", key=key))


def submit_entry(
    key: str, again: Callable[[Values, str | None], str], then: str
) -> ResponseReturnValue:
    """An entry made without JavaScript. A refusal shows the same form, still filled in."""
    values = Values(request.form)
    if "preview" in values:
        return again(values, None)
    try:
        _match, added = recording.record(key, values)
    except Problem as problem:
        values.pop("version", None)
        return again(values, sentence(problem)), errors.status_of(problem)
    except sqlite3.OperationalError as error:
        status = errors.storage_status(error)
        return again(values, _(errors.FAILURES[status][1])), status
    if not added:
        flash(_("That form had already been saved, so nothing was added."))
    return redirect(then, 303)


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
    if values.get("type") in ("score", "amend"):
        amended = [round for round in match.tally.rounds if str(round.id) == values.get("round")]
        return score_page(match, values, amended[0] if amended else None, alert)[0]
    return _scoreboard(match, alert)
