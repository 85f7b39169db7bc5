"""Share: a match's two links, and its files."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from referee.web.links import app_url
from referee.web.matches import open_match

blueprint = Blueprint("share", __name__, url_prefix="/m/<key>")


@blueprint.get("/share")
def page(key: str) -> ResponseReturnValue:
    match = open_match(key)
    return render_template("match/share.html", match=match, view=match.view, app_url=app_url())
