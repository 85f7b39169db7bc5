"""Follow the deal, move by move, in a game that has a follower."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.forms.fields import FormData
from referee.web.matches import Match, open_match
from referee.web.rendering import leave_if_saved, render, submit_entry

blueprint = Blueprint("follow", __name__, url_prefix="/m/<key>")


@blueprint.get("/follow")
def table(key: str) -> ResponseReturnValue:
    return _table(open_match(key))


@blueprint.get("/follow/<name>")
def move(key: str, name: str) -> ResponseReturnValue:
    match = open_match(key, writing=True)
    if name not in match.follower.forms:
        abort(404)
    leave_if_saved(match, then=url_for(".table", key=key))
    if not _is_due(match, name):
        return redirect(url_for(".table", key=key))
    opening = FormData() if match.tally.moves else match.follower.known(match.tally)
    return _move(match, name, request.args or opening)


@blueprint.post("/follow")
def submit(key: str) -> ResponseReturnValue:
    def again(values: FormData, alert: str | None) -> str:
        match, name = open_match(key, writing=True), values.get("type", "")
        return (
            _move(match, name, values, alert)[0] if _is_due(match, name) else _table(match, alert)
        )

    return submit_entry(key, again, then=url_for(".table", key=key))


def _is_due(match: Match, name: str) -> bool:
    opening, *later = match.follower.forms
    return name in (later if match.tally.moves else [opening])


def _table(match: Match, alert: str | None = None) -> str:
    tally, steps = match.tally, match.follower.steps
    last_round = tally.rounds[-1].moves if tally.rounds and not tally.moves else ()
    return render_template(
        f"games/{match.view.name}/follow.html",
        match=match,
        view=match.view,
        steps=steps(tally.moves, tally),
        finished=steps(last_round, tally),
        alert=alert,
    )


def _move(match: Match, name: str, values: FormData, alert: str | None = None) -> tuple[str, int]:
    form = match.follower.forms[name](values, match.tally)
    here = url_for(".move", key=match.key, name=name)
    template = f"games/{match.view.name}/follow_{name}.html"
    return render(template, form, view=match.view, name=name, match=match, here=here, alert=alert)
