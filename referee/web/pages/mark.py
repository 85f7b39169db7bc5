"""Note the guard, the briscola or an accuso, from the scoreboard."""

from flask import Blueprint, abort, request, url_for
from flask.typing import ResponseReturnValue

from referee.web.matches import open_match
from referee.web.rendering import (
    leave,
    render,
)

blueprint = Blueprint("mark", __name__, url_prefix="/m/<key>")


@blueprint.get("/mark/<name>")
def page(key: str, name: str) -> ResponseReturnValue:
    match = open_match(key, writing=True)
    form = match.view.marks
    if not (form and name in form.pages):
        abort(404)
    if not match.takes_marks or match.news_for(request.args.get("after"), "mark") is not None:
        leave(url_for("scoreboard.page", key=key))
    template = f"games/{match.view.name}/mark_{name}.html"
    return render(
        template, form(request.args, match.tally), view=match.view, name=name, match=match
    )
