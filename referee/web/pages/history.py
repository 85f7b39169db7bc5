"""This browser's evenings and their people, and the files that keep them."""

from dataclasses import replace
from itertools import groupby

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.evening import standings
from referee.forms.settings import change_of
from referee.forms.terms import read_name
from referee.match import limits
from referee.match.values import fresh_id
from referee.rules.problems import Impossible, Problem, require_text
from referee.store.rows import StoredEvening, StoredMatch
from referee.web import exporting, importing, recording, session
from referee.web.matches import find, load, open_evening, store
from referee.web.paging import page_of
from referee.web.screens import Refusal, render
from referee.wording.language import _, ngettext

blueprint = Blueprint("history", __name__)

ON_A_PAGE = 25


@blueprint.get("/history")
def page() -> ResponseReturnValue:
    visits = session.visits()
    page, deleted = page_of(visits.by_day(), ON_A_PAGE), visits.deleted()
    evenings = list(session.evenings(page.items))
    return render_template(
        "history/evenings.html", page=page, evenings=evenings, deleted=deleted, visits=visits
    )


@blueprint.get("/history/deleted")
def deleted() -> ResponseReturnValue:
    page = page_of(session.visits().deleted(), ON_A_PAGE)
    gone = [
        (evening, store().matches.at(match))
        for row, rows in groupby(page.items, key=lambda rows: rows[0])
        for evening in [store().evenings.at(row)]
        for _evening, match in rows
    ]
    return render_template("history/deleted.html", page=page, gone=gone)


@blueprint.route("/import", methods=["GET", "POST"])
def files() -> ResponseReturnValue:
    refusal = None
    if request.method == "POST":
        try:
            if not (upload := request.files.get("file")):
                raise Impossible("no_file", "file")
            return redirect(importing.merge_and_tell(upload.read()), 303)
        except Problem as problem:
            refusal = Refusal.of(problem)
    visits = session.visits()
    shown = {"parts": exporting.parts(visits), "visits": visits, "chosen": _match_to_export()}
    return render("history/files.html", refusal, **shown)


@blueprint.get("/history/export")
def save_everything() -> ResponseReturnValue:
    if "from" not in request.args and exporting.parts(session.visits())[1:]:
        return redirect(url_for(".files"))
    return exporting.export_part(session.visits(), request.args)


@blueprint.get("/records")
def records() -> ResponseReturnValue:
    visits = session.visits().each_once()
    paying = [each for each in session.evenings(visits) if each.paying]
    for_money = [each for each in paying if each.for_money]
    by = request.args.get("by", "balance" if for_money else "wins")
    by_balance = bool(paying) and by == "balance"
    people = standings.records((for_money or paying) if by_balance else session.evenings(visits))
    if by_balance:
        people.sort(key=lambda person: -person.balance)
    scores = [person.balance if by_balance else person.won for person in people]
    return render_template(
        "history/records.html",
        people=people,
        scores=scores,
        paying=paying,
        for_money=for_money,
        by_balance=by_balance,
    )


@blueprint.route("/records/name", methods=["GET", "POST"])
def rename() -> ResponseReturnValue:
    old, new, refusal = request.args.get("of", ""), request.form.get("name", ""), None
    people = standings.records(evenings := list(session.evenings(session.visits().by_day())))
    if not any(evening.named(old) for evening in evenings):
        flash(_("That name is no longer in your matches."))
        return redirect(url_for(".records"), 303)
    if request.method == "POST":
        try:
            _rename_everywhere(old, require_text(read_name(new), "players", limits.NAME_LENGTH))
            return redirect(url_for(".records"), 303)
        except Problem as problem:
            refusal = Refusal.of(problem)
    others = sorted(person.name for person in people if person.name != old)
    return render(
        "history/rename.html", refusal, old=old, new=new if refusal else old, others=others
    )


def _match_to_export() -> tuple[StoredEvening, StoredMatch] | None:
    """The one whose Share page led here, or else the last played."""
    if key := request.args.get("of"):
        return open_evening(key), find(key)
    latest = session.evenings(session.visits().latest(1))
    return next(((evening, evening.newest) for evening in latest if evening.matches), None)


def _rename_everywhere(old: str, new: str) -> None:
    """In every evening or in none."""
    if not new:
        raise Impossible("missing", "name")
    with store().writing():
        evenings = [each for each in session.evenings(session.visits().by_day()) if each.named(old)]
        changed = sum(_rename(evening, old, new) for evening in evenings if evening.can_write)
    if changed:
        flash(ngettext("Renamed in %(num)s evening.", "Renamed in %(num)s evenings.", changed))
    if watched := sum(not evening.can_write for evening in evenings):
        flash(
            ngettext(
                "%(num)s evening keeps the old name, because this phone only watches it.",
                "%(num)s evenings keep the old name, because this phone only watches them.",
                watched,
            )
        )


def _rename(evening: StoredEvening, old: str, new: str) -> bool:
    """By an entry in the last match that they sat at, whose Undo takes it back."""
    person, other = evening.named(old) or "", evening.named(new)
    if evening.names[person] == new:
        return False
    own = [m for m in evening.live if person in map(evening.who.get, m.summary.people)]
    match = load((own or [evening.newest])[-1], evening)
    entry = change_of(fresh_id(), match.tally, evening, match.tally.terms)
    if other in (None, person):
        entry = replace(
            entry, names={person: new}, names_before={person: evening.people[person].name}
        )
    else:
        entry = replace(entry, merged={person: other or ""})
    recording.append(match, entry)
    return True
