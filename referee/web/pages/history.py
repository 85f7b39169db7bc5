"""This browser's past matches and its players' records, and importing a match."""

from collections import defaultdict
from collections.abc import Iterable

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.match.records import head_to_head, records
from referee.rules.problems import Problem, Unreadable
from referee.web import browser, files
from referee.web.errors import status_of
from referee.web.games import GAMES
from referee.web.matches import Match, store
from referee.web.paging import page_of
from referee.web.wording.problems import sentence

blueprint = Blueprint("history", __name__)

MATCHES_ON_A_PAGE = 25


@blueprint.get("/history")
def index() -> ResponseReturnValue:
    return _page()


@blueprint.post("/import")
def import_match() -> ResponseReturnValue:
    try:
        if not (file := request.files.get("file")):
            raise Unreadable("missing", "file")
        key = files.import_match(file.read())
    except Problem as problem:
        return _page(sentence(problem)), status_of(problem)
    return redirect(url_for("match.scoreboard", key=key), 303)


def _page(alert: str | None = None) -> str:
    matches, tables = browser.matches(), []
    page = page_of(matches, MATCHES_ON_A_PAGE)
    for view in GAMES.values():
        played = _without_copies(match for match in matches if match.view is view)
        # Only the matches to be listed need their tallies again.
        tallies = (match.tally if match in page.items else match.replay() for match in played)
        if people := records(tallies, view.measure):
            tables.append((view, people, head_to_head(people)))
    deleted = [match for match in browser.matches(deleted=True) if match.stored.can_write]
    return render_template("history.html", deleted=deleted, page=page, tables=tables, alert=alert)


def _without_copies(matches: Iterable[Match]) -> list[Match]:
    """An imported copy has its original's set-up, to the microsecond. The longer log counts."""
    copies = defaultdict(list)
    for match in matches:
        copies[match.stored.setup.started, match.stored.setup.terms].append(match)
    return [max(same, key=lambda m: store().version(m.key) or 0) for same in copies.values()]
