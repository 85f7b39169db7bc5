"""Learn a game, step by step. Any step past the last is a fresh puzzle, seeded by its number."""

from random import Random
from secrets import choice

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from referee.games import GAMES
from referee.games.lessons import Puzzle, Step
from referee.rules.problems import Problem
from referee.web.matches import ANY_GAME
from referee.wording.language import N_, _
from referee.wording.problems import sentence

blueprint = Blueprint("learn", __name__)

SEEDS = 1_000_000


@blueprint.get(f"/{ANY_GAME}/learn")
def page(game: str) -> ResponseReturnValue:
    view, number = GAMES[game], request.args.get("step", 1, type=int)
    if not view.lessons or not 0 < number < SEEDS:
        abort(404)
    steps = view.lessons.steps
    is_fresh = number > len(steps)
    step = (
        Step(N_("Practice"), view.lessons.fresh(Random(number))) if is_fresh else steps[number - 1]
    )
    shows = step.shows
    return render_template(
        f"games/{game}/learn/{shows.template if isinstance(shows, Puzzle) else shows}.html",
        view=view,
        step=step,
        number=number,
        is_fresh=is_fresh,
        another=choice(range(len(steps) + 1, SEEDS)),  # a snapshot would repeat `random`
        **_judged(shows) if isinstance(shows, Puzzle) else {},
    )


def _judged(puzzle: Puzzle) -> dict[str, object]:
    if (said := request.args.get("say")) not in ("yes", "no"):
        return {"puzzle": puzzle, "picked": ()}
    picked = request.args.getlist("pick") if said == "yes" else []
    shown: dict[str, object] = {"puzzle": puzzle, "picked": picked}
    try:
        shown["right"], shown["answer"] = puzzle.judge(said == "yes", picked)
    except Problem as problem:
        shown["error"] = sentence(problem) if picked else _("Tap the cards first.")
    return shown
