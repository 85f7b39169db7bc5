"""Follow the deal, move by move, in a game that has a follower."""

from urllib.parse import urlencode

from flask import Blueprint, abort, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from referee.forms.fields import FormData
from referee.match.tally import Conflict
from referee.web.catching_up import filled_in
from referee.web.matches import open_match
from referee.web.rendering import illustrated, judged, leave, render
from referee.web.saving import is_saving, save
from referee.wording.problems import sentence

blueprint = Blueprint("follow", __name__, url_prefix="/m/<key>")


@blueprint.route("/follow", methods=["GET", "POST"])
def table(key: str) -> ResponseReturnValue:
    refusal = None
    if is_saving() and not (refusal := save(key, FormData(request.form))):
        return redirect(url_for(".table", key=key), 303)
    if refusal and refusal.code == "choose_capture":
        choice = {name: request.form.get(name) for name in ("play", "after")} | {"choose": "true"}
        return redirect(f"{url_for('.move', key=key, name='play')}?{urlencode(choice)}", 303)
    match = open_match(key)
    tally, steps = match.tally, match.follower.steps
    last_round = tally.rounds[-1].moves if tally.rounds and not tally.moves else ()
    return render(
        f"games/{match.view.name}/follow.html",
        refusal,
        match=match,
        steps=steps(tally.moves, tally),
        finished=steps(last_round, tally),
        **illustrated(match, tally.rounds[-1]) if last_round else {},
    )


@blueprint.route("/follow/<name>", methods=["GET", "POST"])
def move(key: str, name: str) -> ResponseReturnValue:
    values = FormData(request.values)
    refusal = save(key, values) if is_saving() else None
    match = open_match(key, writing=True)
    if name not in match.follower.forms:
        abort(404)
    saved = match.tally.has(values.get("id"))
    changes = None if saved else match.news_for(values.get("after"), name)
    if changes is not None:
        flash(sentence(Conflict("outdated", news=changes)))
    opening, *later = match.follower.forms
    if saved or changes is not None or name not in (later if match.tally.moves else [opening]):
        leave(url_for(".table", key=key))
    shown = judged(filled_in(match.follower.forms[name], values, match))
    template = f"games/{match.view.name}/follow_{name}.html"
    return render(template, refusal, match=match, name=name, **shown)
