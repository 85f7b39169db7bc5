"""Showing a question's form, and taking a form that is submitted without JavaScript."""

import sqlite3
from collections.abc import Callable

from flask import abort, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from referee.rules.problems import Problem
from referee.web import errors, recording
from referee.web.fields import Values
from referee.web.language import _
from referee.web.matches import Match
from referee.web.questions import Question
from referee.web.wording.problems import sentence

STILL_ENTERING = ("missing", "too_few_cards", "needs_guard_cards")


def render(template: str, question: Question, **context: object) -> tuple[str, int]:
    try:
        context["answer"] = question.ask()
    except Problem as problem:
        context["prompt" if problem.code in STILL_ENTERING else "error"] = sentence(problem)
    page = render_template(template, form=question, **context)
    return page, 422 if "error" in context else 200


def leave_if_saved(match: Match, then: str) -> None:
    """Back, a reload or a second tab may ask for a form whose entry has gone through."""
    if match.tally.has(request.args.get("id")):
        abort(redirect(then))


def submit_entry(
    key: str, again: Callable[[Values, str | None], str], then: str
) -> ResponseReturnValue:
    """A refusal shows the same form `again`, still filled in."""
    values = Values(request.form)
    if "preview" in values:
        return again(values, None)
    try:
        _match, added = recording.record(key, values)
    except Problem as problem:
        values.pop("version", None)
        return again(values, sentence(problem)), errors.status_of(problem)
    except sqlite3.OperationalError as error:
        status = errors.storage_status(error)
        return again(values, _(errors.FAILURES[status][1])), status
    if not added:
        flash(_("That form had already been saved, so nothing was added."))
    return redirect(then, 303)
