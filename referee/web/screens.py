"""What the screens share: saving a form, and showing it with its answer or its fault."""

import sqlite3
from contextlib import suppress
from typing import Any, NamedTuple, NoReturn
from urllib.parse import urlsplit

from flask import Response, abort, current_app, flash, redirect, render_template, request, url_for

from referee.forms.fields import FormData
from referee.forms.question import Question
from referee.match.entries import Entry
from referee.match.tally import Round
from referee.rules.problems import Problem
from referee.web.entry_forms import EntryForm
from referee.web.http import errors
from referee.web.match import Match
from referee.web.recording import Reading, record
from referee.wording.language import _
from referee.wording.problems import sentence

STILL_ENTERING = ("missing", "too_few_cards", "needs_guard_cards")


class Refusal(NamedTuple):
    code: str
    message: str
    status: int

    @classmethod
    def of(cls, problem: Problem) -> "Refusal":
        return cls(problem.code, sentence(problem), errors.status_of(problem))


def is_saving() -> bool:
    return request.method == "POST" and "preview" not in request.form


def save(key: str, kind: type[Entry] | None = None, read: Reading | None = None) -> Refusal | None:
    """After a refusal the screen shows the same form again, still filled in."""
    try:
        added = record(key, EntryForm(FormData(request.form)), kind, read)
    except Problem as problem:
        return Refusal.of(problem)
    except sqlite3.DatabaseError as error:
        code, message = errors.FAILURES[status := errors.storage_status(error)]
        return Refusal(code, _(message), status)
    if not added:
        flash(_("That form had already been saved, so nothing was added."))
    return None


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
        leave(url_for("match.scoreboard", key=match.key))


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
