"""The scoreboard, and the buttons that write to a match."""

from functools import partial

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.forms.fields import FormData
from referee.web import session
from referee.web.matches import Match, open_match, store
from referee.web.pages.adjust import adjust_page
from referee.web.pages.result import result_page
from referee.web.pages.score import score_page
from referee.web.rendering import submit_entry

blueprint = Blueprint("scoreboard", __name__, url_prefix="/m/<key>")


@blueprint.get("")
def page(key: str) -> ResponseReturnValue:
    match = open_match(key)
    session.remember(match)
    return _scoreboard(match)


@blueprint.post("")
def submit(key: str) -> ResponseReturnValue:
    then = url_for(".page", key=key)
    if request.form.get("type") in ("score", "amend"):  # which leads on to its sheet
        then = url_for("score.page", key=key, id=request.form.get("id"))
    return submit_entry(key, partial(_form_again, key), then)


@blueprint.post("/delete")
def delete(key: str) -> ResponseReturnValue:
    match = store().find(key)
    if match and not match.can_write:
        if not any(own.stored.id == match.id and own.stored.can_write for own in session.matches()):
            store().forget(session.identity(), match.id)
    elif match:
        store().delete(key)
        flash(key, "deleted")
    return redirect(url_for("home.page"), 303)


@blueprint.post("/restore")
def restore(key: str) -> ResponseReturnValue:
    store().restore(key)
    return redirect(url_for(".page", key=key), 303)


def _scoreboard(match: Match, alert: str | None = None) -> str:
    if match.tally.over and not request.args.keys() & {"deals", "page"}:
        return result_page(match, alert)
    return render_template("match/scoreboard.html", match=match, view=match.view, alert=alert)


def _form_again(key: str, values: FormData, alert: str | None = None) -> str:
    match = open_match(key, writing=True)
    if values.get("type") == "adjust":
        return adjust_page(match, values, alert)[0]
    if values.get("type") == "score":
        return score_page(match, values, None, alert)[0]
    for round in match.tally.rounds:
        if values.get("type") == "amend" and values.get("round") == str(round.id):
            return score_page(match, values, round, alert)[0]
    return _scoreboard(match, alert)
