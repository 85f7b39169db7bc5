"""The scoreboard, and the buttons that write to a match."""

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from referee.forms.fields import FormData
from referee.web import session
from referee.web.matches import open_match, store
from referee.web.pages.result import facts
from referee.web.rendering import illustrated, render
from referee.web.saving import is_saving, save

blueprint = Blueprint("scoreboard", __name__, url_prefix="/m/<key>")


@blueprint.route("", methods=["GET", "POST"])
def page(key: str) -> ResponseReturnValue:
    refusal = None
    if is_saving() and not (refusal := save(key, FormData(request.form))):
        return redirect(url_for(".page", key=key), 303)
    match = open_match(key)
    session.remember(match)
    saved = request.args.get("saved", type=int)
    opened = next((round for round in match.tally.rounds if round.id == saved), None)
    why = opened and illustrated(match, opened).get("answer")
    if match.tally.over and not request.args.keys() & {"deals", "page"}:
        return render("match/result.html", refusal, match=match, facts=facts(match), why=why)
    return render("match/scoreboard.html", refusal, match=match, opened=opened, why=why)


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
