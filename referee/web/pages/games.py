"""A game without a match: its menu, its rules, its lessons, and the questions to the referee."""

from dataclasses import replace
from random import Random
from secrets import choice
from urllib.parse import urlsplit

from flask import Blueprint, abort, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.forms import fields
from referee.forms.fields import FormData
from referee.forms.question import Question
from referee.games import GAMES
from referee.games.view import GameView, Puzzle, Step
from referee.rules.problems import Problem
from referee.web import session
from referee.web.matches import ANY_GAME, open_match
from referee.web.screens import (
    came_from,
    judged,
    leave,
    render,
)
from referee.web.staleness import changes_since, filled_in
from referee.wording.language import N_, _
from referee.wording.problems import sentence

blueprint = Blueprint("games", __name__)


@blueprint.get(f"/{ANY_GAME}/menu")
def menu(game: str) -> ResponseReturnValue:
    return render_template("game_menu.html", view=GAMES[game])


@blueprint.get(f"/{ANY_GAME}/rules")
def rules(game: str) -> ResponseReturnValue:
    back = came_from()
    if back and urlsplit(back).path.endswith("/rules"):  # its own menu leads here again
        back = None
    view = GAMES[game]
    rules = replace(view.game.house, **fields.read_rules(request.args, view.game.house))
    return render_template(f"games/{game}/rules.html", view=view, rules=rules, back=back)


SEEDS = 1_000_000


@blueprint.get(f"/{ANY_GAME}/learn")
def learn(game: str) -> ResponseReturnValue:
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


@blueprint.get(f"/{ANY_GAME}/<name>")
def ask(game: str, name: str) -> ResponseReturnValue:
    """A blank form starts from this browser's own rules. An address from elsewhere has its own."""
    view, values = GAMES[game], FormData(request.args)
    if values.keys() <= {"players"}:
        values.update(session.own_rules(game) | {"own": "true"})
    question = _question(view, name)(values)
    page = render(f"games/{game}/{name}.html", view=view, name=name, **judged(question))
    if "own" in request.args:
        session.remember_rules(game, question.rules)
    return page


@blueprint.get("/m/<key>/ask/<name>")
def ask_in_match(key: str, name: str) -> ResponseReturnValue:
    match, values = open_match(key), FormData(request.args)
    form = _question(match.view, name)
    if changes_since(match, values.get("after"), "score") is not None:
        flash(_("A new deal has begun."))
        leave(url_for(".ask_in_match", key=key, name=name))
    shown = judged(question := filled_in(form, values, match))
    may_record = match.stored.can_write and not match.tally.over
    buttons = question.record_buttons() if may_record else []
    return render(
        f"games/{match.view.name}/{name}.html", match=match, name=name, buttons=buttons, **shown
    )


def _question(view: GameView, name: str) -> type[Question]:
    return (name in view.pages and view.question(name)) or abort(404)
