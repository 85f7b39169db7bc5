"""Tonight and Settle up."""

from dataclasses import replace

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from referee.forms.fields import FormData
from referee.forms.terms import fresh_id, now
from referee.match.entries import Settings
from referee.match.values import read_stake
from referee.rules.problems import Problem
from referee.web.evening import evening_of
from referee.web.matches import open_match, store
from referee.web.recording import append
from referee.web.screens import Refusal, is_saving, render, save

blueprint = Blueprint("evening", __name__, url_prefix="/m/<key>")


@blueprint.get("/tonight")
def tonight(key: str) -> ResponseReturnValue:
    evening = evening_of(match := open_match(key))
    latest = (evening.matches or [match])[-1]
    return render("match/tonight.html", match=latest, opened=match, evening=evening)


@blueprint.route("/settle", methods=["GET", "POST"])
def settle(key: str) -> ResponseReturnValue:
    values, refusal = FormData(request.form), None
    if is_saving():
        refusal = _set_stake(key, values["stake"]) if "stake" in values else save(key)
        if not refusal:
            return redirect(url_for(".settle", key=key), 303)
    evening = evening_of(match := open_match(key))
    latest = (evening.matches or [match])[-1]
    return render("match/settle.html", refusal, match=latest, evening=evening, values=values)


def _set_stake(key: str, typed: str) -> Refusal | None:
    """In every match of the evening that is paid, or in none."""
    try:
        stake = read_stake(typed)
        with store().writing():
            for paying in evening_of(open_match(key, writing=True)).paying:
                if (terms := paying.tally.terms).stake != stake:
                    append(paying, Settings(fresh_id(), now(), replace(terms, stake=stake)))
    except Problem as problem:
        return Refusal.of(problem)
    return None
