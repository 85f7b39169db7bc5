"""The keeper's link, which opens every evening on this server."""

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from referee.web import session
from referee.web.links import for_other_phones
from referee.web.matches import store
from referee.wording.language import _

blueprint = Blueprint("keeper", __name__, url_prefix="/keeper")


@blueprint.get("/<secret>")
def enter(secret: str) -> ResponseReturnValue:
    """Never a page, whose address would stay in sight and be sent on as a referrer."""
    if not session.become_keeper(secret):
        return redirect(url_for(".share", refused=1), 303)
    flash(_("This browser now opens every evening on this server."))
    return redirect(url_for("history.page"), 303)


@blueprint.get("")
def share() -> ResponseReturnValue:
    if not session.is_keeper():
        return render_template("keeper.html"), 403
    url = for_other_phones(".enter", secret=store().keeper_secret)
    return render_template("keeper.html", url=url)
