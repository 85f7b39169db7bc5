"""Taking the entry that a page has posted."""

import sqlite3
from typing import NamedTuple

from flask import flash, request

from referee.forms.fields import FormData
from referee.rules.problems import Problem
from referee.web import recording
from referee.web.http import errors
from referee.wording.language import _
from referee.wording.problems import sentence


class Refusal(NamedTuple):
    code: str
    message: str
    status: int

    @classmethod
    def of(cls, problem: Problem) -> "Refusal":
        return cls(problem.code, sentence(problem), errors.status_of(problem))


def is_saving() -> bool:
    return request.method == "POST" and "preview" not in request.form


def save(key: str, values: FormData) -> Refusal | None:
    """After a refusal the screen shows the same form again, still filled in."""
    try:
        _match, added = recording.record(key, values)
    except Problem as problem:
        return Refusal.of(problem)
    except sqlite3.DatabaseError as error:
        code, message = errors.FAILURES[status := errors.storage_status(error)]
        return Refusal(code, _(message), status)
    if not added:
        flash(_("That form had already been saved, so nothing was added."))
    return None
