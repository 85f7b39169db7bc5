"""Follow the deal, move by move, in a game that has a follower."""

from flask import Blueprint, abort, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.forms.fields import FormData
from referee.match.tally import Conflict
from referee.web.catching_up import filled_in
from referee.web.matches import Match, open_match
from referee.web.rendering import illustrated, leave, render, submit_entry
from referee.wording.problems import sentence

blueprint = Blueprint("follow", __name__, url_prefix="/m/<key>")


@blueprint.get("/follow")
def table(key: str) -> ResponseReturnValue:
    return _table(open_match(key))


@blueprint.get("/follow/<name>")
def move(key: str, name: str) -> ResponseReturnValue:
    match = open_match(key, writing=True)
    if name not in match.follower.forms:
        abort(404)
    saved = match.tally.has(request.args.get("id"))
    changes = None if saved else match.news_for(request.args.get("after"), name)
    if changes is not None:
        flash(sentence(Conflict("outdated", news=changes)))
    if saved or changes is not None or not _is_due(match, name):
        leave(url_for(".table", key=key))
    return _move(match, name, request.args)


@blueprint.post("/follow")
def submit(key: str) -> ResponseReturnValue:
    def again(values: FormData, alert: str | None) -> str:
        match, name = open_match(key, writing=True), values.get("type", "")
        if not _is_due(match, name) or match.news_for(values.get("after"), name) is not None:
            return _table(match, alert)
        if values.pop("forced", None):
            values["choose"] = "true"
        return _move(match, name, values, alert)[0]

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
        **illustrated(match, tally.rounds[-1]) if last_round else {},
    )


def _move(match: Match, name: str, values: FormData, alert: str | None = None) -> tuple[str, int]:
    form, known = filled_in(match.follower.forms[name], values, match)
    here = url_for(".move", key=match.key, name=name)
    template = f"games/{match.view.name}/follow_{name}.html"
    return render(
        template, form, view=match.view, name=name, match=match, here=here, known=known, alert=alert
    )
