"""What the screens share: showing a form with its answer or its fault."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NoReturn
from urllib.parse import urlsplit

from flask import Response, abort, current_app, flash, redirect, render_template, request, url_for
from wtforms import Form, ValidationError

from referee.forms.question import Question
from referee.match.tally import Round
from referee.rules.problems import Problem
from referee.web.matches import Match
from referee.web.saving import Refusal
from referee.wording.language import _
from referee.wording.problems import sentence

STILL_ENTERING = ("missing", "too_few_cards", "needs_guard_cards")


def judged(question: Question) -> dict[str, Any]:
    """What more taps could still put right is a quiet prompt. Only Save calls it an error."""
    question.on_page = True
    try:
        if not question.problem and (prompt := question.still_to_come()):
            return {"form": question, "prompt": prompt}
        return {"form": question, "answer": question.ask()}
    except Problem as problem:
        shown_as = "prompt" if problem.code in STILL_ENTERING else "error"
        return {"form": question, shown_as: sentence(problem)}


def render(template: str, refusal: Refusal | None = None, **context: Any) -> tuple[str, int]:
    if match := context.get("match"):
        context["view"] = match.view
    page = render_template(template, alert=refusal and refusal.message, **context)
    return page, refusal.status if refusal else 422 if "error" in context else 200


def leave(to: str) -> NoReturn:
    """A script is only told where to go, since following would use up the flashed messages."""
    abort(Response(status=204, headers={"Location": to}) if is_fragment() else redirect(to, 303))


def standing_round(match: Match, round_id: int) -> Round:
    """Another phone may have removed it."""
    try:
        return match.tally.round(round_id)
    except Problem:
        flash(_("That score is no longer in the match."))
        leave(url_for("scoreboard.page", key=match.key))


def illustrated(match: Match, round: Round) -> dict[str, Any]:
    """The form behind a round, and its answer unless today's rules would award something else."""
    question = match.view.score(match.view.score.reopened(round, match.tally), match.tally, round)
    with suppress(Problem):
        if (answer := question.ask()).score == round.score:
            return {"form": question, "answer": answer}
    return {"form": question}


def is_fragment() -> bool:
    return "X-Fragment" in request.headers


def came_from() -> str | None:
    """Unless that page answered a form, and has no address of its own."""
    referrer = request.args.get("back") or request.referrer or ""
    path = urlsplit(referrer.removeprefix(request.url_root[:-1])).path
    ours = referrer.startswith(request.url_root) and referrer.isprintable()
    return referrer if ours and current_app.url_map.bind("").test(path, "GET") else None


@contextmanager
def validating() -> Iterator[None]:
    """Lets a form's validator use the checks that the API uses."""
    try:
        yield
    except Problem as problem:
        raise ValidationError(sentence(problem)) from problem


def first_error(form: Form) -> str | None:
    return next((field.errors[0] for field in form if field.errors), None)
