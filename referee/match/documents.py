"""Set-ups and entries as JSON objects: the form in which they are stored and exported."""

from collections.abc import Callable, Iterable
from dataclasses import asdict
from typing import Any

from referee.match.log import Entry, Setup, Terms
from referee.rules.game import Score

Document = dict[str, Any]


def write_setup(setup: Setup) -> Document:
    document = asdict(setup)
    return {"game": document.pop("game"), **document.pop("terms"), **document}


def read_setup(document: Document) -> Setup:
    return Setup(document["game"], _read_terms(document), document["rules"], document["started"])


def write_entry(entry: Entry) -> Document:
    document = asdict(entry)
    document |= document.pop("score") or {}
    document |= document.pop("terms") or {}
    return {name: value for name, value in document.items() if value not in (None, {})}


def read_entries(documents: Iterable[Document]) -> list[Entry]:
    """Keeping one copy of the names and numbers that rounds repeat halves a log's memory."""
    seen: dict[object, object] = {}
    return [read_entry(each, lambda value: seen.setdefault(value, value)) for each in documents]


def read_entry(document: Document, share: Callable[[Any], Any] = lambda value: value) -> Entry:
    score = None
    if "points" in document:
        items = {share(name): share(tuple(by)) for name, by in document.get("items", {}).items()}
        score = Score(tuple(document["points"]), items)
    inputs = {
        share(name): share(typed) if isinstance(typed, str) else typed
        for name, typed in document.get("inputs", {}).items()
    }
    return Entry(
        document["id"],
        share(document["type"]),
        document["at"],
        inputs,
        score,
        document.get("round"),
        _read_terms(document) if "players" in document else None,
    )


def _read_terms(document: Document) -> Terms:
    ending = document.get("target"), document.get("hands")
    return Terms(tuple(document["players"]), *ending, document["dealer"])
