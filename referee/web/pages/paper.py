"""A result kept on paper: who played what, and the totals."""

from flask import Blueprint, abort, redirect, url_for
from flask.typing import ResponseReturnValue

from referee.forms import fields
from referee.forms.line_up import LineUp
from referee.forms.terms import fresh_id, now
from referee.games import GAMES
from referee.games.view import GameView
from referee.match import limits
from referee.match.log import Entry, Kind, require_points
from referee.match.tally import Tally
from referee.rules.game import Score
from referee.rules.problems import Problem, Unreadable
from referee.web import session
from referee.web.matches import create
from referee.web.seating import Seating, recent_matches, sent

blueprint = Blueprint("paper", __name__)

_read_total = fields.number(-limits.POINTS, limits.POINTS)


@blueprint.route("/paper", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    values, recent, browser = sent(), recent_matches(), session.identity()
    usual = recent[0].view.name if recent else next(iter(GAMES))
    view = GAMES.get(values.get("game", usual)) or abort(404)
    seating = Seating(values, recent, LineUp())
    seating.follow_game("paper.page")
    if seating.confirmed:
        try:
            return redirect(url_for("scoreboard.page", key=_keep(view, seating, browser)), 303)
        except Problem as problem:
            seating.refuse(problem)
    rules = seating.rules(view)
    return seating.draw("paper.html", view=view, rules=rules, game=view.game.under(rules))


def _keep(view: GameView, seating: Seating, browser: str) -> str:
    values = seating.values
    values["endless"] = "true"  # the totals decide, whatever the target was
    setup = seating.setup(view)
    tally = Tally(view.game, setup)
    # A total is named after the first of its side, so that it follows them round the table.
    typed = [values.get(f"total:{name}", "") for name in setup.terms.players[: tally.sides]]
    if not all(text.strip() for text in typed):
        raise Unreadable("missing", "points")
    points = tuple(map(_read_total, typed))
    require_points(tally.game, points, tally.sides, adjusting=True)
    entries = [
        Entry(fresh_id(), Kind.ADJUST, now(), score=Score(points)),
        Entry(fresh_id(), Kind.END, now()),
    ]
    return create(setup, entries, token=f"{browser}:{values['id']}" if values.get("id") else None)
