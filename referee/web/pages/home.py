"""The home page."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from referee.web import session

blueprint = Blueprint("home", __name__)

MATCHES_ON_THE_HOME_PAGE = 3
MATCHES_CONSIDERED = 12  # each one has to be tallied


@blueprint.get("/")
def page() -> ResponseReturnValue:
    """The newest match, then unfinished ones first. The history has the rest."""
    matches = session.matches()[:MATCHES_CONSIDERED]
    matches[1:] = sorted(matches[1:], key=lambda m: m.damaged or m.tally.over)
    return render_template("home.html", matches=matches[:MATCHES_ON_THE_HOME_PAGE])
