"""Passing an evening across the table, in the pocket edition: Pass it on, and Take over."""

from flask import Blueprint, abort, current_app, request, url_for
from flask.typing import ResponseReturnValue

from referee.files import codes, export
from referee.rules.problems import Problem
from referee.web import importing
from referee.web.links import app_url
from referee.web.matches import open_evening, store
from referee.web.screens import Refusal, leave, render

blueprint = Blueprint("passing", __name__)


@blueprint.before_request
def only_in_the_pocket() -> None:
    """A server's evening is shared by its link, and plain HTTP has no camera."""
    if not current_app.config.get("POCKET"):
        abort(404)


@blueprint.get("/m/<key>/pass")
def pass_on(key: str) -> ResponseReturnValue:
    evening, refusal, texts = open_evening(key), None, []
    file = export.of_evenings(store(), export.EVENING, [(evening, evening.stored)])
    try:
        texts = codes.write(file, f"{app_url()}#/take-over?from=camera")
    except Problem as problem:
        refusal = Refusal.of(problem)
    back = url_for("match.share", key=evening.newest.key) if evening.matches else None
    return render("evening/pass.html", refusal, evening=evening, codes=texts, back=back)


@blueprint.route("/take-over", methods=["GET", "POST"])
def take_over() -> ResponseReturnValue:
    """The page sends all that it has read with each new code. Nothing changes until the last."""
    refusal, read = None, []
    try:
        read = codes.pieces(request.form.getlist("code"))
        if read and len(read) == read[0].of:
            leave(importing.merge_and_tell(codes.read(read)))
    except Problem as problem:
        refusal = Refusal.of(problem)
    return render("evening/take_over.html", refusal, read=read)
