"""Bringing a file's evening into one that is stored. Nothing that either holds is lost."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from hashlib import sha256

from referee.evening.evening import Evening, Fact, Payment
from referee.match import documents
from referee.match.tally import Tally
from referee.store.matches import Damaged
from referee.store.rows import State, StoredMatch
from referee.store.store import Store


class Outcome(Enum):
    KNOWN = auto()
    RESTORED = auto()  # new here, brought up to date, or taken from among the deleted
    DIFFERS = auto()  # both sides have scored, and the players must choose
    DELETED = auto()  # as the file says, which is the later word
    STAYS_DELETED = auto()  # here, since the file was saved
    UPDATED = auto()  # a name, a stake or a payment


@dataclass
class Version:
    """Of one match, in a file."""

    tally: Tally
    deleted: bool = False
    changed: int = 0
    row: int = 0  # where it is stored, once merged


@dataclass
class Saved:
    id: str
    facts: list[Fact] = field(default_factory=list)
    versions: list[Version] = field(default_factory=list)


def merge(store: Store, row: int, saved: Saved) -> Counter[Outcome]:
    """One match to a write, so that other tables do not wait for a large file."""
    outcomes = Counter[Outcome]()
    with store.writing():
        store.evenings.mark_as_behind(row)
        newer = list(_newer(store.evenings.at(row), saved.facts))
        store.evenings.keep(row, newer)
    outcomes[Outcome.UPDATED] = len(newer)
    by_match = defaultdict(list)
    for version in saved.versions:
        by_match[version.tally.setup.id].append(version)
    try:
        for match_id, versions in by_match.items():
            digests = [list(_digests(version.tally)) for version in versions]
            ours = _Versions(store, row, match_id)
            with store.writing():
                ours.catch_up()
                for version, theirs in zip(versions, digests, strict=True):
                    ours.take(version, theirs)
                outcomes[ours.settle()] += 1
    finally:
        store.evenings.changed(row)
    return +outcomes


def adds_to(store: Store, row: int, saved: Saved) -> bool:
    """Found by merging, and taking that back."""
    with store.writing() as db:
        db.execute("SAVEPOINT trial")
        outcomes = merge(store, row, saved)
        db.execute("ROLLBACK TO trial")
    return bool(outcomes.keys() - {Outcome.KNOWN, Outcome.STAYS_DELETED})


def stored(store: Store, row: int) -> Saved:
    evening = store.evenings.at(row)
    versions = [
        Version(store.matches.tally(m.row), m.state is State.DELETED, m.changed, m.row)
        for m in sorted(evening.stored, key=lambda match: match.state is not State.LIVE)
    ]
    return Saved(evening.id, evening.facts, versions)


def fold(store: Store, copy: int, into: int) -> Counter[Outcome]:
    """One stored evening into another, to which its keys and its visitors then lead."""
    with store.writing():
        saved = stored(store, copy)
        rows = [version.row for version in saved.versions]
        outcomes = merge(store, into, saved)
        live = {match.summary.id: match.row for match in store.evenings.at(into).live}
        for row, version in zip(rows, saved.versions, strict=True):
            store.matches.forward(row, live.get(version.tally.setup.id, version.row))
            store.matches.erase(row)
        store.visits(None).pass_on(copy, into)
        store.evenings.changed(copy)
    return outcomes


def _newer(ours: Evening, facts: Iterable[Fact]) -> Iterator[Fact]:
    """A payment that either side has taken back stays so. Of the rest, the later change stands."""
    known = {_identity(fact): fact for fact in ours.facts}
    for fact in facts:
        own = known.get(_identity(fact))
        if not own or _precedence(fact) > _precedence(own):
            known[_identity(fact)] = fact
            yield fact


def _identity(fact: Fact) -> tuple[object, ...]:
    return type(fact), fact.id, isinstance(fact, Payment) and fact.at


def _precedence(fact: Fact) -> int:
    return bool(fact.taken_back) if isinstance(fact, Payment) else fact.changed


def _digests(tally: Tally) -> Iterator[bytes]:
    """One for each length of the log, so that finding what continues what takes no pairs."""
    digest = sha256()
    for part in (tally.setup, *tally.entries):
        document = documents.write(part)
        document.pop("merged", None)  # an upgrade works this out from the matches that it has
        digest.update(json.dumps(document, sort_keys=True).encode())
        yield digest.digest()


@dataclass
class _Own:
    row: int
    deleted: bool
    changed: int
    digests: list[bytes]
    before: StoredMatch | None = None
    grown: bool = False


class _Versions:
    """Those of one match that are stored."""

    def __init__(self, store: Store, evening: int, match_id: str) -> None:
        self.store, self.evening, self.id = store, evening, match_id
        self.own: list[_Own] = []
        self.within: dict[bytes, _Own] = {}  # by any beginning of its log
        self.wanted: set[int] = set()  # the rows of those that the file has not deleted
        self.damaged = set()
        for match in store.matches.versions(evening, match_id):
            try:  # before the write, which could not go on after meeting a damaged page
                store.matches.tally(match.row)
            except Damaged:
                self.damaged.add(match.row)

    def catch_up(self) -> None:
        for match in self.store.matches.versions(self.evening, self.id):
            whole = match.row not in self.damaged
            digests = list(_digests(self.store.matches.tally(match.row))) if whole else []
            deleted = match.state is State.DELETED or not whole
            self._add(_Own(match.row, deleted, match.changed, digests, match))

    def take(self, version: Version, digests: list[bytes]) -> None:
        """A longer log has the last word on whether it is deleted, since it has seen more."""
        if own := self.within.get(digests[-1]):
            if own.digests == digests and version.changed > own.changed:
                own.deleted, own.changed = version.deleted, version.changed
        elif (own := next(self._continued_by(digests), None)) and not (
            version.deleted and own.row in self.wanted  # the file holds both, and knows best
        ):
            self.store.matches.append(own.row, version.tally, known=len(own.digests) - 1)
            own.deleted, own.changed = version.deleted, version.changed
            own.digests, own.grown = digests, True
            self.within |= dict.fromkeys(digests, own)
        else:
            row = self.store.matches.add(self.evening, version.tally, State.DELETED)
            self._add(own := _Own(row, version.deleted, version.changed, digests))
        version.row = own.row
        self.wanted.update(() if version.deleted else [own.row])

    def settle(self) -> Outcome:
        """What was live stays so, unless it has been deleted. Then its keys lead to what is."""
        was = next((own for own in self.own if own.before and own.before.state is State.LIVE), None)
        kept = [own for own in self.own if not own.deleted]
        live = was if was and not was.deleted else next(iter(kept), None)
        for own in sorted(self.own, key=lambda own: own is live):
            state = State.LIVE if own is live else State.DELETED if own.deleted else State.RIVAL
            if not own.before or (state, own.changed) != (own.before.state, own.before.changed):
                self.store.matches.put(own.row, state, own.changed)
        if was and live and was is not live:
            self.store.matches.forward(was.row, live.row)
        if kept[1:]:
            return Outcome.DIFFERS
        if live:
            return Outcome.RESTORED if live is not was or live.grown else Outcome.KNOWN
        return Outcome.DELETED if was else Outcome.STAYS_DELETED if self.wanted else Outcome.KNOWN

    def _continued_by(self, digests: list[bytes]) -> Iterator[_Own]:
        found = ((self.within.get(digest), digest) for digest in reversed(digests))
        return (own for own, digest in found if own and own.digests[-1] == digest)

    def _add(self, own: _Own) -> None:
        self.own.append(own)
        self.within |= dict.fromkeys(own.digests, own)
