"""The one place that knows an older file."""

from referee.match.documents import Document
from referee.rules.problems import Impossible, Problem, Unreadable
from referee.store import format4


def upgrade(file: Document) -> Document:
    """One match, with its `entries` a list of objects. What comes out has still to be checked."""
    if file["version"] >= 4:
        return file
    entries: list[Document] = []
    try:
        setup = format4.setup(file["match"])
    except (KeyError, TypeError) as error:
        raise _fault(error, "match") from error
    try:
        entries.extend(format4.entries(file["entries"]))
    except (KeyError, TypeError, ValueError) as error:
        because = _fault(error, "inputs")
        raise Impossible("bad_entry", "entries", given=len(entries) + 1, because=because) from error
    return file | {"match": setup, "entries": entries}


def _fault(error: Exception, field: str) -> Problem:
    if isinstance(error, KeyError):
        return Unreadable("missing_field", str(error.args[0]))
    return Unreadable("wrong_type", field, text="…")
