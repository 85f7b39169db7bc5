"""Evenings of any size, as files and in a running server's database."""

from uuid import uuid4

from referee.files import checking, export, merge
from referee.games import GAMES, RULES
from referee.match.values import now
from referee.store.store import Store

NAMES = ["Ada", "Bea", "Cleo", "Dino"]


def evening(matches=1, payments=0, versions=1):
    """Of finished matches, each of which Ada has won."""
    at = now()
    own = {"id": uuid4().hex, "people": [{"id": name, "name": name} for name in NAMES]}
    setup = {"game": "fourcolour", "people": NAMES, "target": None, "hands": 1, "rules": {}}
    points = [3, -1, -1, -1]
    entry = {"number": 1, "type": "round", "at": at, "points": points, "inputs": {}}
    made = [
        {"id": str(n), "at": at, "payer": NAMES[1 + n % 3], "payee": "Ada", "amount": "0.5"}
        for n in range(payments)
    ]
    files = [
        {
            "format": export.MATCH,
            "version": export.VERSION,
            "match": setup | {"started": at, "id": f"{own['id']}-{match}"},
            "evening": own,
            "totals": points,
            "entries": [entry | {"id": str(version)}],
        }
        for match in range(matches)
        for version in range(versions)
    ]
    head = {"format": export.EVENING, "version": export.VERSION}
    return head | {"evenings": [own | {"payments": made}], "matches": files}


def stored(server, files):
    """The page of each one's newest match."""
    store, pages = Store(server.data, RULES), []
    with store.writing():
        for (saved,) in (checking.read(file, GAMES) for file in files):
            merge.merge(store, row := store.evenings.add(saved.id), saved)
            pages.append(f"/m/{store.evenings.at(row).newest.key}")
    return pages
