"""Settle up: who pays whom for the whole evening, and what a point is worth."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from referee.forms.fields import FormData
from referee.forms.terms import TermsForm
from referee.rules.problems import Problem
from referee.web.matches import Match, open_match, store
from referee.web.recording import record
from referee.web.rendering import render
from referee.web.saving import Refusal, is_saving, save

blueprint = Blueprint("settle", __name__, url_prefix="/m/<key>")


@blueprint.route("/settle", methods=["GET", "POST"])
def page(key: str) -> ResponseReturnValue:
    values, refusal = FormData(request.form), None
    if is_saving():
        staking = "stake" in values
        refusal = (
            _set_stake(open_match(key, writing=True), values) if staking else save(key, values)
        )
        if not refusal:
            return redirect(url_for(".page", key=key), 303)
    evening = (match := open_match(key)).evening
    latest = (evening.matches or [match])[-1]
    return render("match/settle.html", refusal, match=latest, evening=evening, values=values)


def _set_stake(match: Match, values: FormData) -> Refusal | None:
    """In every match of the evening that is paid, or in none."""
    form = TermsForm(FormData({"stake": values["stake"]}))
    entry = FormData({"type": "settings", "id": values.get("id", ""), "stake": values["stake"]})
    try:
        form.require_readable()
        with store().writing():
            for paying in match.evening.paying:
                if paying.tally.terms.stake != form.stake.needed:
                    record(paying.key, entry)
    except Problem as problem:
        return Refusal.of(problem)
    return None
