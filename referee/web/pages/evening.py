"""Tonight, Settle up, and choosing between two versions of a match."""

import time
from contextlib import suppress
from decimal import Decimal
from itertools import islice, takewhile
from typing import Any, NamedTuple

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from referee.evening.evening import OPEN_SECONDS
from referee.evening.standings import still_to_pay
from referee.forms.amounts import read_stake
from referee.forms.fields import FormData
from referee.forms.settings import change_of, with_stake
from referee.match.tally import Conflict
from referee.match.terms import same_person
from referee.match.values import fresh_id, seconds
from referee.rules.problems import Problem
from referee.store.matches import Damaged
from referee.store.rows import State, StoredEvening
from referee.web import matches, session
from referee.web.matches import find, load, open_evening, store
from referee.web.recording import append
from referee.web.screens import Refusal, is_saving, render, save
from referee.wording.language import _

blueprint = Blueprint("evening", __name__, url_prefix="/m/<key>")

EARLIER_EVENINGS_SHOWN = 4


class Line(NamedTuple):
    payer: str
    payee: str
    amount: Decimal
    refund: bool
    id: str | None = None  # once it is paid
    at: str | None = None


@blueprint.get("/tonight")
def tonight(key: str) -> ResponseReturnValue:
    evening = _remembered(key)
    earlier = _earlier_debts(evening)
    return render("evening/tonight.html", evening=evening, opened=find(key), earlier=earlier)


@blueprint.route("/settle", methods=["GET", "POST"])
def settle(key: str) -> ResponseReturnValue:
    values, refusal = FormData(request.form), None
    if is_saving() and not (refusal := _set_stake(key, values) if "stake" in values else save(key)):
        return redirect(url_for(".settle", key=request.args.get("from", key)), 303)
    evening = _remembered(key)
    shown: dict[str, Any] = {
        "evening": evening,
        "values": values,
        "earlier": _earlier_debts(evening),
    }
    older = [
        _paid(evening, id) for id, p in evening.paid.items() if seconds(p.at) <= evening.active
    ]
    shown["lines"] = _lines(evening, evening.active) + older[::-1]
    shown["shown"] = EARLIER_EVENINGS_SHOWN
    with suppress(Damaged):
        shown["match"] = load(evening.newest, evening) if evening.matches else None
    if refusal and refusal.code == "paid_for":
        return render("evening/settle.html", asking=refusal.message, **shown)
    return render("evening/settle.html", refusal, **shown)


@blueprint.route("/pay", methods=["GET", "POST"])
def pay(key: str) -> ResponseReturnValue:
    refusal = None
    if is_saving() and not (refusal := save(key)):
        return redirect(url_for(".settle", key=request.form.get("from") or key), 303)
    evening = open_evening(key, writing=True)
    return render("evening/pay.html", refusal, evening=evening, values=request.values)


@blueprint.route("/versions", methods=["GET", "POST"])
def versions(key: str) -> ResponseReturnValue:
    if request.method == "POST":
        if not open_evening(key).in_state(State.RIVAL):
            flash(
                _("That has been chosen already. The other version is among the deleted matches.")
            )
        matches.go_on_from(key)
    evening = open_evening(key, writing=True)
    if not (rivals := evening.in_state(State.RIVAL)):
        return redirect(url_for("match.scoreboard", key=key), 303)
    kept = [m for m in evening.versions(rivals[0].summary.id) if m.state is not State.DELETED]
    ours, other = (load(m, evening) for m in sorted(kept, key=lambda m: m.state is State.RIVAL)[:2])
    pairs = zip(ours.tally.rounds, other.tally.rounds, strict=False)
    agreed = len(list(takewhile(lambda pair: pair[0].score == pair[1].score, pairs)))
    return render("evening/versions.html", evening=evening, both=(ours, other), agreed=agreed)


def _remembered(key: str) -> StoredEvening:
    return open_evening(key) if session.remember(evening := open_evening(key)) else evening


def _lines(evening: StoredEvening, since: float) -> list[Line]:
    """One that was ticked after `since` keeps its place, so that no other slides under a finger."""
    due = [Line(*each) for each in still_to_pay(evening)]
    paid = [_paid(evening, id) for id, made in evening.paid.items() if seconds(made.at) > since]
    return sorted(due + paid, key=lambda line: (-line.amount, line.payer, line.payee))


def _paid(evening: StoredEvening, id: str) -> Line:
    made, names = evening.paid[id], evening.names
    return Line(names[made.payer], names[made.payee], made.amount, False, id, made.at)


def _earlier_debts(evening: StoredEvening) -> list[tuple[StoredEvening, list[Line]]]:
    """What two of these people owe each other from this browser's other evenings."""
    here = {same_person(evening.names[id]) for id in evening.present}
    since = max(seconds(evening.stored[0].summary.started), time.time() - OPEN_SECONDS)
    others = (each for each in session.visits().to_settle(here, since) if each.row != evening.row)
    found = (
        (
            other,
            [each for each in _lines(other, since) if here.issuperset(map(same_person, each[:2]))],
        )
        for other in session.evenings(others)
        if other.id != evening.id
    )
    return list(islice((each for each in found if each[1]), EARLIER_EVENINGS_SHOWN + 1))


def _set_stake(key: str, values: FormData) -> Refusal | None:
    """For every match that is paid, in one entry, which one Undo takes back."""
    try:
        with store().writing():
            evening, stake = open_evening(key, writing=True), read_stake(values["stake"])
            changed = [match for match in evening.paying if evening.stake(match.id) != stake]
            if any(map(evening.paid_for, changed)) and values.get("anyway") != values["stake"]:
                raise Conflict("paid_for")
            if all(evening.stake_set(match.id) == stake for match in evening.paying):
                return None
            last = load([match for match in evening.live if match.summary.pays][-1], evening)
            entry = change_of(fresh_id(), last.tally, evening, last.tally.terms)
            append(last, with_stake(entry, evening, stake, *(match.id for match in evening.paying)))
    except Problem as problem:
        problem.field = "stake"
        return Refusal.of(problem)
    return None
