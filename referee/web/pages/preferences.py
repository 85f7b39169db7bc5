"""Language and look, which a browser remembers."""

from flask import Blueprint, abort, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.web.rendering import came_from
from referee.wording.language import LANGUAGES

blueprint = Blueprint("preferences", __name__)

PREFERENCES = {
    "language": tuple(LANGUAGES),
    "theme": ("light", "dark", "phone"),
    "faces": ("chinese", "western"),
    "suits": ("italian", "french"),
    "gone": ("hidden", "shown"),  # the captured cards of a followed deal
}


@blueprint.get("/preferences")
def page() -> ResponseReturnValue:
    back = came_from()
    return render_template("preferences.html", back=None if back == request.url else back)


@blueprint.get("/prefer/<name>/<value>")
def choose(name: str, value: str) -> ResponseReturnValue:
    if value not in PREFERENCES.get(name, ()):
        abort(404)
    response = redirect(came_from() or url_for("home.page"))
    response.set_cookie(
        name,
        value,
        max_age=current_app.permanent_session_lifetime,
        path=request.script_root or "/",
        secure=request.is_secure,
        httponly=True,
        samesite="Lax",
    )
    return response
