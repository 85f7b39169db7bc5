"""Following a Guardia deal play by play, and stepping through it afterwards."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.rules.cards import DECK
from referee.rules.guardia import deal
from referee.rules.guardia.play import largest_capture
from referee.web.fields import Values, spelt
from referee.web.games.guardia import VIEW, moves
from referee.web.games.guardia.follow import GuardiaFollower, only_outcome
from referee.web.matches import Match, open_match
from referee.web.pages.forms import leave_if_saved, render, submit_entry

blueprint = Blueprint("follow", __name__, url_prefix="/m/<key>")


@blueprint.get("/follow")
def table(key: str) -> ResponseReturnValue:
    return _table(_guardia(key))


@blueprint.get("/follow/<any(deal,play,accuso):name>")
def move(key: str, name: str) -> ResponseReturnValue:
    match = _guardia(key, writing=True)
    leave_if_saved(match, then=url_for(".table", key=key))
    if bool(match.tally.moves) == (name == "deal"):
        return redirect(url_for(".table", key=key))
    carried = Values({"briscola": spelt(moves.carried_briscola(match.tally))})
    return _move(match, name, request.args or carried)


@blueprint.post("/follow")
def submit(key: str) -> ResponseReturnValue:
    def again(values: Values, alert: str | None) -> str:
        match, name = _guardia(key, writing=True), values.get("type", "")
        if name in moves.TYPES and bool(match.tally.moves) != (name == "deal"):
            return _move(match, name, values, alert)[0]
        return _table(match, alert)

    return submit_entry(key, again, then=url_for(".table", key=key))


@blueprint.get("/round/<int:round_id>/plays/<int:step>")
def replay(key: str, round_id: int, step: int) -> ResponseReturnValue:
    match = _guardia(key)
    round = match.standing_round(round_id)
    steps = moves.steps(round.moves, match.tally)
    if step >= len(steps):
        abort(404)
    return render_template(
        "games/guardia/replay.html", match=match, view=VIEW, round=round, steps=steps, index=step
    )


def _guardia(key: str, writing: bool = False) -> Match:
    match = open_match(key, writing)
    return match if match.view is VIEW else abort(404)


def _table(match: Match, alert: str | None = None) -> str:
    steps = moves.steps(match.tally.moves, match.tally)
    choices = {}  # for each card that one tap cannot record, the capture to offer
    if steps:
        now = steps[-1].after
        for card in set(DECK) - now.seen:
            if (
                "other" in request.args
                or deal.hand_fault(now, card)
                or only_outcome(now, card) is None
            ):
                choices[card] = largest_capture(now.play(card), now.rules)
    rounds = match.tally.rounds
    finished = moves.steps(rounds[-1].moves, match.tally) if rounds and not steps else []
    return render_template(
        "games/guardia/follow.html",
        finished=finished,
        match=match,
        view=VIEW,
        steps=steps,
        choices=choices,
        alert=alert,
    )


def _move(match: Match, name: str, values: Values, alert: str | None = None) -> tuple[str, int]:
    form = GuardiaFollower.forms[name](values, match.tally)
    here = url_for(".move", key=match.key, name=name)
    template = f"games/guardia/follow_{name}.html"
    return render(template, form, view=VIEW, name=name, match=match, here=here, alert=alert)
