"""Step through the plays of a followed deal."""

from flask import Blueprint, abort, render_template
from flask.typing import ResponseReturnValue

from referee.web.matches import open_match
from referee.web.rendering import standing_round

blueprint = Blueprint("replay", __name__, url_prefix="/m/<key>")


@blueprint.get("/round/<int:round_id>/plays/<int:step>")
def page(key: str, round_id: int, step: int) -> ResponseReturnValue:
    match = open_match(key)
    round = standing_round(match, round_id)
    steps = match.follower.steps(round.moves, match.tally)
    if step >= len(steps):
        abort(404)
    template = f"games/{match.view.name}/replay.html"
    return render_template(
        template, match=match, view=match.view, round=round, steps=steps, index=step
    )
