"""Who is playing: people join, leave and change seats between rounds."""

from dataclasses import replace

from flask import Blueprint, abort, flash, request, url_for
from flask.typing import ResponseReturnValue

from referee.forms.fields import FormData
from referee.forms.line_up import LineUp, seating_order
from referee.web.matches import open_match
from referee.web.rendering import leave
from referee.web.saving import save
from referee.web.seating import Seating, recent_matches, sent
from referee.wording.language import _

blueprint = Blueprint("line_up", __name__, url_prefix="/m/<key>")


@blueprint.route("/players", methods=["GET", "POST"])
def page(key: str) -> ResponseReturnValue:
    match, values = open_match(key, writing=True), sent()
    tally, scoreboard = match.tally, url_for("scoreboard.page", key=key)
    if not tally.game.open_table:
        abort(404)
    if tally.over:
        flash(_("The match is over."))
        leave(scoreboard)
    before, order = LineUp.of(tally), seating_order(tally)
    seating = Seating(values, [match, *recent_matches()], replace(before, dealer=None), order)
    names, dealer = seating.line_up.names, seating.line_up.dealer
    got_up = request.method == "POST" and seating.tap.startswith("leave:")
    if seating.confirmed or (got_up and len(names) in tally.game.seats):
        if names == before.names and dealer in (None, before.dealer):
            leave(scoreboard)
        entry = FormData({name: values.getlist(name) for name in ("id", "after")})
        entry["type"] = "seats"
        entry.setlist("players", names)
        if dealer:
            entry["dealer"] = dealer
        if not (refusal := save(key, entry)):
            leave(scoreboard)
        seating.refusal = refusal
        values.poplist("after")  # the refusal tells what has changed, so Done now means it
    scores = dict(zip(tally.terms.players, tally.totals, strict=True))
    return seating.draw(
        "match/line_up.html", match=match, game=tally.game, before=before, scores=scores
    )
