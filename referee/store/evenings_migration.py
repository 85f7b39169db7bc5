"""From linked matches to evenings that own them. Never edit this."""

import json
import sqlite3
import sys
from collections import defaultdict
from contextlib import suppress
from operator import eq
from typing import Any, NamedTuple

from sqlite_utils import Database

from referee.store import format4

TABLES = """
CREATE TABLE evenings (
    row INTEGER PRIMARY KEY,
    id TEXT NOT NULL,
    imported TEXT,
    version TEXT,
    day REAL,
    active REAL,
    listed INTEGER NOT NULL DEFAULT 0,
    debts TEXT,
    last_paid REAL
) STRICT;
CREATE INDEX evenings_by_id ON evenings (id);
CREATE TABLE people (
    evening INTEGER NOT NULL REFERENCES evenings ON DELETE CASCADE,
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    changed INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (evening, id)
) STRICT;
CREATE TABLE merges (
    evening INTEGER NOT NULL REFERENCES evenings ON DELETE CASCADE,
    id TEXT NOT NULL,
    merged_into TEXT,
    changed INTEGER NOT NULL,
    PRIMARY KEY (evening, id)
) STRICT;
CREATE TABLE stakes (
    evening INTEGER NOT NULL REFERENCES evenings ON DELETE CASCADE,
    id TEXT NOT NULL,
    amount TEXT,
    changed INTEGER NOT NULL,
    PRIMARY KEY (evening, id)
) STRICT;
CREATE TABLE payments (
    evening INTEGER NOT NULL REFERENCES evenings ON DELETE CASCADE,
    id TEXT NOT NULL,
    at TEXT NOT NULL,
    payer TEXT NOT NULL,
    payee TEXT NOT NULL,
    amount TEXT NOT NULL,
    taken_back TEXT,
    tick INTEGER,
    PRIMARY KEY (evening, at, id)
) STRICT;
CREATE TABLE forwarded_keys (
    key TEXT PRIMARY KEY,
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    can_write INTEGER NOT NULL
) STRICT;
CREATE INDEX forwarded_keys_by_match ON forwarded_keys (match);
DROP TABLE visits;
CREATE TABLE visits (
    browser TEXT NOT NULL,
    evening INTEGER NOT NULL REFERENCES evenings ON DELETE CASCADE,
    can_write INTEGER NOT NULL,
    restored INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (browser, evening)
) STRICT;
CREATE INDEX visits_by_evening ON visits (evening);
DROP INDEX rematches;
ALTER TABLE matches DROP COLUMN follows;
ALTER TABLE matches DROP COLUMN evening;
ALTER TABLE matches DROP COLUMN imported;
ALTER TABLE matches DROP COLUMN deleted;
ALTER TABLE matches ADD COLUMN evening INTEGER REFERENCES evenings ON DELETE CASCADE;
ALTER TABLE matches ADD COLUMN match_id TEXT;
ALTER TABLE matches ADD COLUMN state TEXT;
ALTER TABLE matches ADD COLUMN changed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN started REAL;
ALTER TABLE matches ADD COLUMN summary TEXT;
CREATE INDEX matches_in_order ON matches (evening, started, match_id);
CREATE INDEX matches_by_id ON matches (match_id);
CREATE UNIQUE INDEX one_live_version ON matches (evening, match_id) WHERE state = 'live'
"""


class _Old(NamedTuple):
    row: int
    setup: dict[str, Any]
    linked: str
    imported: str | None
    deleted: str | None


class _Copy(NamedTuple):
    old: _Old
    new: format4.Match
    log: list[str] | None  # as it was stored, unless it is damaged


def find_damage(db: Database) -> None:
    """Before the transaction: one that has met a damaged page may write nothing more."""
    db.execute("CREATE TEMP TABLE damaged (match INTEGER PRIMARY KEY)")
    for (match,) in (
        db.execute("SELECT id FROM matches").fetchall() if db["matches"].exists() else ()
    ):
        try:
            db.execute("SELECT sum(length(body)) FROM entries WHERE match = ?", [match]).fetchall()
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError:
            with db.conn:
                db.execute("INSERT INTO temp.damaged VALUES (?)", [match])


def migrate(db: Database) -> None:
    """Summaries, and what follows from them, are left for the live code to fill in."""
    rows = db.execute("SELECT id, setup, evening, imported, deleted FROM matches ORDER BY id")
    old = [_Old(row, json.loads(setup), *rest) for row, setup, *rest in rows]
    visits = defaultdict(list)
    for browser, match, can_write in db.execute("SELECT browser, match, can_write FROM visits"):
        visits[match].append((browser, can_write))
    for statement in ("DROP INDEX evenings", *TABLES.split(";")):
        db.execute(statement)
    for matches in _evenings(old, visits):
        imported = matches[0].imported if all(match.imported for match in matches) else None
        added = "INSERT INTO evenings (id, imported) VALUES (?, ?)"
        evening = db.execute(added, [_evening_id(matches[0]), imported]).lastrowid
        for browser, can_write in sorted(visit for m in matches for visit in visits[m.row]):
            visit = [browser, evening, can_write, bool(imported and can_write)]
            db.execute("INSERT OR REPLACE INTO visits VALUES (?,?,?,?)", visit)
        _move_in(db, evening, matches)


def _evening_id(match: _Old) -> str:
    return match.setup.get("evening") or format4.match_id(match.setup)


def _evenings(old: list[_Old], visits: dict[int, list[tuple[str, int]]]) -> list[list[_Old]]:
    """The pocket edition linked strangers, so the set-ups must agree with the link.

    An imported copy joins its original if whoever may write to it may write to that too.
    """
    linked = defaultdict(list)
    for match in old:
        linked[_evening_id(match), match.linked].append(match)
    found: dict[str, list[tuple[set[str], list[_Old]]]] = defaultdict(list)
    for (id, _), matches in sorted(linked.items(), key=lambda group: bool(group[1][0].imported)):
        writers = {browser for m in matches for browser, can_write in visits[m.row] if can_write}
        writers = {"its one owner"} if sys.platform == "emscripten" else writers
        shared = (kept for theirs, kept in found[id] if writers and writers <= theirs)
        if matches[0].imported and (original := next(shared, None)):
            original += matches
        else:
            found[id].append((writers, matches))
    return [matches for each in found.values() for _, matches in each]


def _move_in(db: Database, evening: int | None, matches: list[_Old]) -> None:
    """Of the copies of one match, the first stays live, or else one that continues it."""
    versions: dict[str, list[_Copy]] = defaultdict(list)
    for match in sorted(matches, key=lambda match: (bool(match.deleted), bool(match.imported))):
        copy = _read(db, match)
        for at, other in enumerate(kept := versions[copy.new.id]):
            longer = len(copy.new.entries) > len(other.new.entries)
            if _agree(copy, other) and not (longer and match.deleted and not other.old.deleted):
                stale, kept[at] = (other, copy) if longer else (copy, other)
                _forward(db, stale.old.row, kept[at].old.row)
                break
        else:
            kept.append(copy)
    upgraded = [
        (old.row, "deleted" if old.deleted else "rival" if at else "live", new, log or [])
        for copies in versions.values()
        for at, (old, new, log) in enumerate(copies)
    ]
    live = [new for _, state, new, _ in upgraded if state == "live"]
    facts = format4.evening(live, [new for _, state, new, _ in upgraded if state != "live"])
    for table in ("people", "merges", "stakes", "payments"):
        for fact in facts[table]:
            added = (
                f"INSERT INTO {table} (evening, {', '.join(fact)}) VALUES (?{', ?' * len(fact)})"
            )
            db.execute(added, [evening, *fact.values()])
    for row, state, new, log in upgraded:
        db.execute(
            """UPDATE matches SET evening = ?, match_id = ?, state = ?, changed = ?, setup = ?
            WHERE id = ?""",
            [evening, new.id, state, state == "deleted", json.dumps(new.setup), row],
        )
        for version, (entry, before) in enumerate(zip(new.entries, log, strict=True), 1):
            if (body := json.dumps(entry)) != before:
                change = "UPDATE entries SET body = ? WHERE match = ? AND version = ?"
                db.execute(change, [body, row, version])


def _read(db: Database, old: _Old) -> _Copy:
    """A damaged log stays as it is."""
    if not db.execute("SELECT 1 FROM temp.damaged WHERE match = ?", [old.row]).fetchone():
        query = "SELECT body FROM entries WHERE match = ? ORDER BY version"
        log, new = [body for (body,) in db.execute(query, [old.row])], format4.Match(old.setup)
        with suppress(ValueError, KeyError, TypeError, AttributeError):
            for body in log:
                new.add(json.loads(body))
            return _Copy(old, new, log)
    return _Copy(old, format4.Match(old.setup), None)


def _agree(one: _Copy, other: _Copy) -> bool:
    begun = None not in (one.log, other.log) and one.new.setup == other.new.setup
    return begun and all(map(eq, one.new.entries, other.new.entries))


def _forward(db: Database, stale: int, whole: int) -> None:
    db.execute("UPDATE forwarded_keys SET match = ? WHERE match = ?", [whole, stale])
    for column, can_write in (("key", 1), ("watch_key", 0)):
        added = f"INSERT INTO forwarded_keys SELECT {column}, ?, ? FROM matches WHERE id = ?"
        db.execute(added, [whole, can_write, stale])
    db.execute("DELETE FROM matches WHERE id = ?", [stale])
