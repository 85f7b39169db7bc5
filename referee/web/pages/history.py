"""This browser's past matches and its players' records, and importing a match."""

from collections import defaultdict
from collections.abc import Iterable

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from flask_wtf.file import FileField, FileRequired

from referee.games import GAMES
from referee.match.archive import COLLECTION
from referee.match.records import head_to_head, records
from referee.rules.problems import Problem
from referee.web import exporting, importing, session
from referee.web.http.errors import status_of
from referee.web.matches import Match, store
from referee.web.paging import page_of
from referee.wording.language import _, ngettext
from referee.wording.problems import sentence

blueprint = Blueprint("history", __name__)

MATCHES_ON_A_PAGE = 25


class ImportForm(FlaskForm):
    file = FileField(validators=[FileRequired()])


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
            if file.get("format") != COLLECTION:
                return redirect(url_for("scoreboard.page", key=importing.one_match(file)), 303)
            added = importing.everything(file)
    except Problem as problem:
        return _page(sentence(problem)), status_of(problem)
    restored = ngettext("%(num)s match restored.", "%(num)s matches restored.", added)
    flash(restored if added else _("Every match in that file is here already."))
    return redirect(url_for(".page"), 303)


@blueprint.get("/history/export")
def save_everything() -> ResponseReturnValue:
    oldest_first = reversed(session.matches())
    return exporting.export_everything(Match(match.stored) for match in oldest_first)


def _page(alert: str | None = None) -> str:
    matches, tables = session.matches(), []
    for view in GAMES.values():
        played = _without_copies(match for match in matches if match.view is view)
        fresh = (Match(match.stored) for match in played)  # so that no tally is kept in memory
        if people := records((match.tally for match in fresh if not match.damaged), view.measure):
            tables.append((view, people, head_to_head(people)))
    deleted = [match for match in session.matches(deleted=True) if match.stored.can_write]
    listed = page_of(matches, MATCHES_ON_A_PAGE)
    return render_template("history.html", deleted=deleted, page=listed, tables=tables, alert=alert)


def _without_copies(matches: Iterable[Match]) -> list[Match]:
    """An imported copy has its original's set-up, to the microsecond. The longer log counts."""
    copies = defaultdict(list)
    for match in matches:
        copies[match.stored.setup.started, match.stored.setup.terms].append(match)
    return [max(same, key=lambda m: store().version(m.key) or 0) for same in copies.values()]
