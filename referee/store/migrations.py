"""The tables. A released migration is never edited, and uses no live code: add another."""

import json
import secrets
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlite_utils import Database, Migrations

from referee.store import evenings_migration, format4

migrations = Migrations("referee")


@migrations()
def m001_matches(db: Database) -> None:
    for statement in (
        """CREATE TABLE matches (
            id INTEGER PRIMARY KEY,
            key TEXT NOT NULL UNIQUE,
            watch_key TEXT NOT NULL UNIQUE,
            token TEXT UNIQUE,
            setup TEXT NOT NULL,
            version INTEGER NOT NULL,
            deleted TEXT
        ) STRICT""",
        """CREATE TABLE entries (
            match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
            version INTEGER NOT NULL,
            id TEXT NOT NULL,
            body TEXT NOT NULL,
            PRIMARY KEY (match, version),
            UNIQUE (match, id)
        ) STRICT""",
        """CREATE TABLE visits (
            browser TEXT NOT NULL,
            match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
            can_write INTEGER NOT NULL,
            PRIMARY KEY (browser, match)
        ) STRICT""",
        "CREATE INDEX visits_by_match ON visits (match)",
        "CREATE TABLE secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT",
    ):
        db.execute(statement)


@migrations()
def m002_rematches_and_imports(db: Database) -> None:
    for statement in (
        "ALTER TABLE matches ADD COLUMN imported TEXT",
        "ALTER TABLE matches ADD COLUMN follows INTEGER REFERENCES matches ON DELETE SET NULL",
        "CREATE INDEX rematches ON matches (follows)",
        # Format 1 named the earlier match only in a rematch's token.
        """UPDATE matches AS later
        SET follows = (SELECT id FROM matches WHERE key = substr(later.token, 9, 32))
        WHERE token LIKE 'rematch:%'""",
    ):
        db.execute(statement)


@migrations()
def m003_evenings(db: Database) -> None:
    """A file may claim any evening, so the one that opens other matches is a column of its own."""
    db.execute("ALTER TABLE matches ADD COLUMN evening TEXT")
    for (match,) in db.execute("SELECT id FROM matches").fetchall():
        db.execute("UPDATE matches SET evening = ? WHERE id = ?", [secrets.token_hex(12), match])
    db.execute("CREATE INDEX evenings ON matches (evening)")
    row = "SELECT setup, evening FROM matches WHERE id = ?"
    linked = "SELECT follows, id FROM matches WHERE follows IS NOT NULL ORDER BY id"
    for pair in db.execute(linked).fetchall():
        (earlier, evening), (later, own) = (db.execute(row, [each]).fetchone() for each in pair)
        with suppress(ValueError):  # a damaged match stays an evening of its own
            before, setup = json.loads(earlier), json.loads(later)
            setup["follows"] = format4.match_id(before)
            if soon := abs(_started(setup) - _started(before)) <= timedelta(hours=18):
                setup["evening"] = before.get("evening") or format4.match_id(before)
            db.execute(
                "UPDATE matches SET setup = ?, evening = ? WHERE id = ?",
                [json.dumps(setup), evening if soon else own, pair[1]],
            )


def _started(setup: dict[str, Any]) -> datetime:
    moment = datetime.fromisoformat(setup["started"])
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


@migrations()
def m004_evenings_own_their_matches(db: Database) -> None:
    evenings_migration.migrate(db)
