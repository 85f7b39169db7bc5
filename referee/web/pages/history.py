"""This browser's past matches, and the files that save them and bring them back."""

from collections import Counter

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from flask_wtf.file import FileField, FileRequired

from referee.match.archive import COLLECTION
from referee.rules.problems import Problem
from referee.web import exporting, importing, session
from referee.web.http.errors import status_of
from referee.web.importing import Outcome
from referee.web.matches import Match, by_identity, without_copies
from referee.web.paging import page_of
from referee.wording.figures import local_time
from referee.wording.language import _, ngettext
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
        url_for("scoreboard.page", key=merged[0][1]) if alone else url_for(".page"), 303
    )


@blueprint.get("/history/export")
def save_everything() -> ResponseReturnValue:
    parts = exporting.in_parts(reversed(session.matches()))
    number = request.args.get("part", 0 if parts[1:] else 1, type=int)
    if not 0 < number <= len(parts):
        return redirect(url_for(".page", tab="files"))
    return exporting.export_part(parts, number)


def _played(listed: Match) -> tuple[str, str]:
    match, setup = Match(listed.stored), listed.stored.setup  # afresh, to keep no tally in memory
    terms = setup.terms if match.damaged else match.tally.terms
    return terms.date or local_time(setup.started).date().isoformat(), setup.started


def _page(alert: str | None = None) -> str:
    matches = session.matches()
    return render_template(
        "history.html",
        page=page_of(sorted(matches, key=_played, reverse=True), MATCHES_ON_A_PAGE),
        count=len(matches),
        copies=by_identity(matches),
        counted={match.key for match in without_copies(matches)},
        deleted=[match for match in session.matches(deleted=True) if match.stored.can_write],
        parts=len(exporting.in_parts(reversed(matches))),
        alert=alert,
    )
