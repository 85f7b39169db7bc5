"""Set-ups and entries as JSON objects: the form in which they are stored and exported."""

from collections.abc import Iterable
from typing import Any

from referee.match._values import read_amount, read_day, read_stake
from referee.match.log import Entry, Payment, Seating, Setup, Terms
from referee.rules.game import Score

Document = dict[str, Any]

_LINKS = ("id", "follows", "evening")


def write_setup(setup: Setup) -> Document:
    terms = _write_terms(setup.terms)
    begun = {"game": setup.game, **terms, "rules": dict(setup.rules), "started": setup.started}
    return begun | {name: link for name in _LINKS if (link := getattr(setup, name))}


def read_setup(document: Document) -> Setup:
    begun = document["game"], _read_terms(document), document["rules"], document["started"]
    return Setup(*begun, *map(document.get, _LINKS))


def write_entry(entry: Entry) -> Document:
    document: Document = {"id": entry.id, "type": entry.type, "at": entry.at, "round": entry.round}
    document |= {"inputs": entry.inputs, "remove_from": entry.remove_from}
    document |= _write_terms(entry.terms) if entry.terms else {}
    if entry.seating:
        document |= {"seated": entry.seating.names, "next_dealer": entry.seating.dealer}
    if entry.payment:
        document |= entry.payment._asdict() | {"amount": str(entry.payment.amount)}
    if entry.score:
        document |= {"points": entry.score.points, "items": entry.score.items}
    return {name: value for name, value in document.items() if value not in (None, {})}


def read_entries(documents: Iterable[Document]) -> list[Entry]:
    return list(map(read_entry, documents))


def read_entry(document: Document, share: object = None) -> Entry:
    """`share` has no effect: it stays because its signature is released."""
    score = None
    if "points" in document:
        items = {name: tuple(by_side) for name, by_side in document.get("items", {}).items()}
        score = Score(tuple(document["points"]), items)
    return Entry(
        document["id"],
        document["type"],
        document["at"],
        document.get("inputs", {}),
        score,
        document.get("round"),
        _read_terms(document) if "players" in document else None,
        document.get("remove_from"),
        Seating(tuple(document["seated"]), document.get("next_dealer"))
        if "seated" in document
        else None,
        Payment(document["payer"], document["payee"], read_amount(document["amount"]))
        if "payer" in document
        else None,
    )


def _write_terms(terms: Terms) -> Document:
    """What came after format 1 is left out while it has its default."""
    later = {name: getattr(terms, name) for name in ("final", "title", "date")}
    later["stake"] = terms.stake != 1 and str(terms.stake)
    first = {name: getattr(terms, name) for name in ("players", "target", "hands", "dealer")}
    return first | {name: value for name, value in later.items() if value}


def _read_terms(document: Document) -> Terms:
    return Terms(
        tuple(document["players"]),
        document.get("target"),
        document.get("hands"),
        document["dealer"],
        document.get("final", False),
        read_stake(document["stake"]) if "stake" in document else Terms.stake,
        document.get("title"),
        read_day(document["date"]) if "date" in document else None,
    )
