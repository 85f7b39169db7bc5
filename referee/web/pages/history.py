"""This browser's past matches and its players' records, and importing a match."""

from collections import defaultdict
from collections.abc import Iterable

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from flask_wtf.file import FileField, FileRequired

from referee.games import GAMES
from referee.match.records import head_to_head, records
from referee.rules.problems import Problem
from referee.web import files, session
from referee.web.http.errors import status_of
from referee.web.matches import Match, store
from referee.web.paging import page_of
from referee.wording.language import _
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
        key = files.import_match(form.file.data.read())
    except Problem as problem:
        return _page(sentence(problem)), status_of(problem)
    return redirect(url_for("scoreboard.page", key=key), 303)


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
