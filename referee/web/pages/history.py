"""This browser's past matches and their people, and the files that keep them."""

from collections import Counter
from dataclasses import replace

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from flask_wtf.file import FileField, FileRequired

from referee.evening.standings import standings
from referee.files.archive import COLLECTION
from referee.forms.terms import fresh_id, now
from referee.match import limits
from referee.match.entries import Settings
from referee.match.terms import same_person
from referee.rules.problems import Problem, require_text
from referee.store.matches import Stored
from referee.web import exporting, importing, recording, session
from referee.web.http.errors import status_of
from referee.web.importing import Outcome
from referee.web.matches import readable, store, without_copies
from referee.web.paging import page_of
from referee.wording.figures import local_time
from referee.wording.language import _, ngettext, prose
from referee.wording.problems import sentence

blueprint = Blueprint("history", __name__)

MATCHES_ON_A_PAGE = 25


class ImportForm(FlaskForm):
    file = FileField(validators=[FileRequired()])


@blueprint.get("/import")  # where a refused file leaves the browser
@blueprint.get("/history")
def page() -> ResponseReturnValue:
    return _page()


@blueprint.post("/import")
def import_match() -> ResponseReturnValue:
    form = ImportForm()
    if not form.validate_on_submit():
        return _page(_("Choose the file to import.")), 422
    try:
        with importing.reading(form.file.data.read()) as file:
            merged = importing.merge(file)
    except Problem as problem:
        return _page(sentence(problem)), status_of(problem)
    outcomes = Counter(outcome for outcome, _key in merged)
    if restored := outcomes[Outcome.RESTORED]:
        flash(ngettext("%(num)s match restored.", "%(num)s matches restored.", restored))
    if differing := outcomes[Outcome.DIFFERS]:
        flash(
            ngettext(
                "%(num)s match differs from the copy that was here, so History has both.",
                "%(num)s matches differ from the copies that were here, so History has both.",
                differing,
            )
        )
    alone = file.get("format") != COLLECTION
    if not (restored or differing):
        flash(
            _("That match is already here.")
            if alone
            else _("Every match in that file is already here.")
        )
    return redirect(
        url_for("match.scoreboard", key=merged[0][1]) if alone else url_for(".page"), 303
    )


@blueprint.get("/history/export")
def save_everything() -> ResponseReturnValue:
    parts = exporting.in_parts(reversed(session.matches()))
    number = request.args.get("part", 0 if parts[1:] else 1, type=int)
    if not 0 < number <= len(parts):
        return redirect(url_for(".page", tab="files"))
    return exporting.export_part(parts, number)


def _played(stored: Stored) -> tuple[str, str]:
    setup = stored.setup
    terms = next((match.tally.terms for match in readable([stored])), setup.terms)
    return terms.date or local_time(setup.started).date().isoformat(), setup.started


def _page(alert: str | None = None) -> str:
    matches = session.matches()
    return render_template(
        "history.html",
        page=page_of(sorted(matches, key=_played, reverse=True), MATCHES_ON_A_PAGE),
        count=len(matches),
        listed=matches,
        counted={match.key for match in without_copies(matches)},
        deleted=[match for match in session.matches(deleted=True) if match.can_write],
        parts=len(exporting.in_parts(reversed(matches))),
        alert=alert,
    )


class NotRenamed(Exception):
    """Says why, in words."""


@blueprint.get("/records")
def records() -> ResponseReturnValue:
    people = standings(match.tally for match in readable(without_copies(session.matches())))
    paid = any(person.balance for person in people)
    by_balance = paid and request.args.get("by") == "balance"
    if by_balance:
        people = sorted(people, key=lambda person: -person.balance)
    scores = [person.balance if by_balance else person.won for person in people]
    rows = [(scores.index(score) + 1, person) for score, person in zip(scores, people, strict=True)]
    return render_template("records.html", rows=rows, paid=paid, by_balance=by_balance)


@blueprint.route("/records/name", methods=["GET", "POST"])
def rename() -> ResponseReturnValue:
    old, new, alert = request.args.get("of", ""), request.form.get("name", ""), None
    known = {
        same_person(name): name
        for match in readable(session.matches()[::-1])
        for name in match.tally.players
    }
    if not known.pop(same_person(old), None):
        flash(_("That name is no longer in your matches."))
        return redirect(url_for(".records"), 303)
    if request.method == "POST":
        try:
            _report(*_rename(old, " ".join(new.split())))
            return redirect(url_for(".records"), 303)
        except Problem as problem:
            alert = sentence(problem)
        except NotRenamed as refusal:
            alert = str(refusal)
    shown = {"old": old, "new": new if alert else old, "others": sorted(known.values())}
    return render_template("rename.html", alert=alert, **shown), 422 if alert else 200


def _rename(old: str, new: str) -> tuple[int, int]:
    """In every match or in none. Gives how many were changed, and how many are only watched."""
    if not require_text(new, "players", limits.NAME_LENGTH):
        raise NotRenamed(_("Type the name."))
    changed, watched, entry_id = 0, 0, fresh_id()
    with store().writing():
        for match in readable(session.matches()):
            before = match.tally.players
            after = tuple(new if same_person(name) == same_person(old) else name for name in before)
            if after == before:
                continue
            if len(set(map(same_person, after))) < len(after):
                why = _(
                    "%(one)s and %(other)s both played in one match, so they are two people.",
                    one=old,
                    other=new,
                )
                raise NotRenamed(prose([why, _("Nothing was changed.")]))
            if match.stored.can_write:
                terms = replace(match.tally.terms, players=after)
                recording.append(match, Settings(entry_id, now(), terms))
                changed += 1
            else:
                watched += 1
    return changed, watched


def _report(changed: int, watched: int) -> None:
    if changed:
        flash(ngettext("Renamed in %(num)s match.", "Renamed in %(num)s matches.", changed))
    if watched:
        flash(
            ngettext(
                "%(num)s match keeps the old name, because this phone only watches it.",
                "%(num)s matches keep the old name, because this phone only watches them.",
                watched,
            )
        )
