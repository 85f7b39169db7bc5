"""Matches and evenings as files. They are ASCII, so that no editor can alter a name."""

import json
from collections.abc import Iterable, Iterator

from referee.evening.evening import Evening, Payment
from referee.match.documents import Document, write
from referee.match.entries import Reseat, Settings
from referee.match.tally import Tally
from referee.store.matches import Damaged
from referee.store.rows import State, StoredEvening, StoredMatch
from referee.store.store import Store

MATCH, EVENING, COLLECTION = "referee-match", "referee-evening", "referee-matches"
VERSION = 4


def of_match(evening: StoredEvening, stored: StoredMatch, tally: Tally) -> str:
    """With the evening's payments if no other match has a part in them."""
    alone = {match.id for match in evening.paying} <= {stored.summary.id}
    earlier = [match.id for match in evening.matches if match.started < stored.summary.started]
    payments = evening.payments if alone else []
    return _match(evening, stored, tally, earlier[-1] if earlier else None, payments) + "\n"


def of_evenings(
    store: Store, format: str, parts: Iterable[tuple[StoredEvening, list[StoredMatch]]]
) -> str:
    """Each evening with those of its matches that this file is to hold."""
    evenings: list[str] = []
    matches: list[str] = []
    for evening, wanted in parts:
        evenings.append(json.dumps(_facts(evening, evening.people, (), evening.payments)))
        matches += _matches(store, evening, wanted)
    head = f'{{"format": "{format}", "version": {VERSION}, "evenings": [\n'
    return head + ",\n".join(evenings) + '\n], "matches": [\n' + ",\n".join(matches) + "\n]}\n"


def _matches(store: Store, evening: StoredEvening, wanted: list[StoredMatch]) -> Iterator[str]:
    """A live version comes before the others, which is how an import knows it."""
    ids = [match.id for match in evening.matches]
    follows = dict(zip(ids[1:], ids, strict=False))
    for stored in sorted(wanted, key=lambda stored: stored.state is not State.LIVE):
        if stored.state is State.LIVE or evening.can_write:
            try:
                tally = store.matches.tally(stored.row, evening.names)
            except Damaged:
                continue
            yield _match(evening, stored, tally, follows.get(stored.summary.id), [])


def _match(
    evening: Evening, stored: StoredMatch, tally: Tally, follows: str | None, paid: list[Payment]
) -> str:
    """A file of its own, with one entry to a line."""
    setup = tally.setup
    people = {*setup.terms.people, *(id for made in paid for id in (made.payer, made.payee))}
    for entry in tally.entries:
        people.update(entry.terms.people if isinstance(entry, Settings) else ())
        people.update(entry.seated if isinstance(entry, Reseat) else ())
    for_readers = {
        "players": [evening.names[id] for id in setup.terms.people],
        "stake": (stake := evening.stake_set(setup.id)) and str(stake),
        "follows": follows,
        "evening": evening.id,
    }
    head = {
        "format": MATCH,
        "version": VERSION,
        "match": write(setup) | {name: value for name, value in for_readers.items() if value},
        "evening": _facts(evening, people, [setup.id], paid),
        **({"deleted": True} if stored.state is State.DELETED else {}),
        **({"changed": stored.changed} if stored.changed else {}),
        "totals": tally.totals,
    }
    lines = (f' "{name}": {json.dumps(value)},\n' for name, value in head.items())
    entries = (json.dumps({"number": n} | write(e)) for n, e in enumerate(tally.entries, 1))
    return "{\n" + "".join(lines) + ' "entries": [\n  ' + ",\n  ".join(entries) + "\n ]\n}"


def _facts(
    evening: Evening, people: Iterable[str], matches: Iterable[str], payments: list[Payment]
) -> Document:
    wanted = set(people)
    merges = [merge for merge in evening.merges.values() if merge.id in wanted]
    for merge in merges:  # which grows, along a chain of them
        if merge.merged_into in evening.people and merge.merged_into not in wanted:
            wanted.add(merge.merged_into)
            merges += filter(None, [evening.merges.get(merge.merged_into)])
    return {
        "id": evening.id,
        "people": [write(evening.people[id]) for id in sorted(wanted)],
        "merges": list(map(write, merges)),
        "stakes": [write(evening.stakes[id]) for id in matches if id in evening.stakes],
        "payments": list(map(write, payments)),
    }
