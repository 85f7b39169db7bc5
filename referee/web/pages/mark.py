"""Note a fact of the deal that takes more than one tap."""

from flask import Blueprint, abort, request, url_for
from flask.typing import ResponseReturnValue

from referee.forms.fields import FormData
from referee.web.matches import open_match
from referee.web.rendering import judged, leave, render
from referee.web.saving import is_saving, save

blueprint = Blueprint("mark", __name__, url_prefix="/m/<key>")


@blueprint.route("/mark/<name>", methods=["GET", "POST"])
def page(key: str, name: str) -> ResponseReturnValue:
    values = FormData(request.values)
    refusal = save(key, values) if is_saving() else None
    match = open_match(key, writing=True)
    form = match.view.marks
    if not (form and name in form.pages):
        abort(404)
    over = match.tally.has(values.get("id")) or not match.takes_marks
    if over or match.news_for(values.get("after"), "mark") is not None:
        leave(url_for("scoreboard.page", key=key))
    template = f"games/{match.view.name}/mark_{name}.html"
    return render(template, refusal, match=match, name=name, **judged(form(values, match.tally)))
