"""Matches, their entries, and which browser has opened which."""

import json
import secrets
import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from referee.match import documents
from referee.match.entries import Entry
from referee.match.terms import Setup
from referee.rules.problems import Problem
from referee.store.database import Connections

KEY_BYTES = 16
DAYS_IN_THE_BIN = 30
_REST = "watch_key, setup, imported, follows"


class Damaged(Problem):
    """The file has lost part of one match. The others are still whole."""


@dataclass(frozen=True)
class Stored:
    """A match as one key sees it: `key` is the watch key for a watcher."""

    id: int
    key: str
    watch_key: str
    setup: Setup
    imported: str | None = None  # when
    follows: int | None = None  # the id of the match that this is a rematch of

    @property
    def can_write(self) -> bool:
        return self.key != self.watch_key


class Store(Connections):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        old = "SELECT id FROM matches WHERE deleted < datetime('now', ?)"
        for row in self.db.execute(old, [f"-{DAYS_IN_THE_BIN} days"]).fetchall():
            with suppress(sqlite3.DatabaseError), self.writing() as db:  # a damaged one stays
                db.execute("DELETE FROM matches WHERE id = ?", row)

    def prepare(self, db: Database) -> None:
        super().prepare(db)
        db.execute("INSERT OR IGNORE INTO secrets VALUES ('cookies', ?)", [secrets.token_hex()])

    @property
    def cookie_secret(self) -> str:
        """Stored, so that a form left open still saves after a restart or a restore."""
        return str(
            self.db.execute("SELECT value FROM secrets WHERE name = 'cookies'").fetchone()[0]
        )

    def create(
        self,
        setup: Setup,
        entries: Sequence[Entry] = (),
        token: str | None = None,
        imported: str | None = None,
        follows: int | None = None,
    ) -> str:
        """The new match's key. A token seen before gives the match that it made then."""
        bodies = [json.dumps(documents.write(entry)) for entry in entries]
        with self.writing() as db:
            if row := db.execute("SELECT key FROM matches WHERE token = ?", [token]).fetchone():
                return str(row[0])
            key, watch_key = secrets.token_hex(KEY_BYTES), secrets.token_hex(KEY_BYTES)
            added = db.execute(
                """INSERT INTO matches (key, watch_key, token, setup, version, imported, evening)
                VALUES (?,?,?,?,?,?,?)""",
                [
                    key,
                    watch_key,
                    token,
                    json.dumps(documents.write(setup)),
                    len(bodies),
                    imported,
                    secrets.token_hex(12),  # SQLite's own generator repeats after a snapshot
                ],
            )
            # One statement, since every other table waits while this one writes.
            db.execute(
                """INSERT INTO entries
                SELECT ?, key + 1, json_extract(value, '$.id'), value FROM json_each(?)""",
                [added.lastrowid, json.dumps(bodies)],
            )
            if follows is not None and added.lastrowid:
                self.link(follows, added.lastrowid)
            return key

    def link(self, earlier: int, later: int) -> None:
        """Whoever holds a key of the earlier match is led on to the later one."""
        earlier_still = """WITH RECURSIVE line(id) AS
            (SELECT ? UNION SELECT follows FROM matches JOIN line USING (id))
            SELECT 1 FROM line WHERE id = ?"""
        with self.writing() as db:
            if db.execute(earlier_still, [earlier, later]).fetchone():
                return  # a file may claim a circle
            db.execute("UPDATE matches SET follows = ? WHERE id = ?", [earlier, later])
            row = "SELECT setup, evening FROM matches WHERE id = ?"
            rows = [db.execute(row, [each]).fetchone() for each in (earlier, later)]
            setups = [documents.read(Setup, json.loads(row[0])) for row in rows]
            if len({setup.evening or setup.id for setup in setups}) == 1:
                joined = "UPDATE matches SET evening = ? WHERE evening = ?"
                db.execute(joined, [evening for _, evening in rows])

    def append(self, match_id: int, version: int, entry: Entry) -> None:
        with self.writing() as db:
            body = json.dumps(documents.write(entry))
            db.execute("INSERT INTO entries VALUES (?,?,?,?)", [match_id, version, entry.id, body])
            db.execute("UPDATE matches SET version = ? WHERE id = ?", [version, match_id])

    def find(self, key: str) -> Stored | None:
        row = self._by_key(f"id, :key, {_REST}", key)
        return _stored(row) if row else None

    def version(self, key: str) -> int | None:
        row = self._by_key("version", key)
        return int(row[0]) if row else None

    def progress(self, key: str) -> tuple[int, bool] | None:
        """The version, and whether there is a rematch: all that a watching phone asks."""
        rematch = """EXISTS (SELECT 1 FROM matches AS later
            WHERE later.follows = matches.id AND later.deleted IS NULL)"""
        row = self._by_key(f"version, {rematch}", key)
        return (row[0], bool(row[1])) if row else None

    def rematch(self, match: Stored) -> Stored | None:
        """Under the same kind of key: a watcher goes on watching."""
        query = f"""SELECT id, iif(?, key, watch_key), {_REST} FROM matches
            WHERE follows = ? AND deleted IS NULL ORDER BY id DESC"""
        row = self.db.execute(query, [match.can_write, match.id]).fetchone()
        return _stored(row) if row else None

    def newest(self, match: Stored) -> Stored | None:
        """The last of the matches that follow this one, even through one that is deleted."""
        query = f"""WITH RECURSIVE later(id, steps) AS (SELECT ?, 0 UNION ALL
                SELECT matches.id, steps + 1 FROM later JOIN matches ON follows = later.id)
            SELECT id, iif(?, key, watch_key), {_REST} FROM later CROSS JOIN matches USING (id)
            WHERE steps AND deleted IS NULL ORDER BY steps DESC, id DESC LIMIT 1"""
        row = self.db.execute(query, [match.id, match.can_write]).fetchone()
        return _stored(row) if row else None

    def evening(self, match: Stored) -> list[Stored]:
        """Oldest first, under the same kind of key as `match`."""
        query = f"""SELECT id, iif(?, key, watch_key), {_REST} FROM matches
            WHERE evening = (SELECT evening FROM matches WHERE id = ?) AND deleted IS NULL"""
        found = map(_stored, self.db.execute(query, [match.can_write, match.id]))
        return sorted(found, key=lambda each: (each.setup.started, each.id))

    def entries(self, match_id: int) -> list[Entry]:
        query = "SELECT body FROM entries WHERE match = ? ORDER BY version"
        try:
            with closing(self.db.execute(query, [match_id])) as rows:
                return [documents.read_entry(json.loads(body)) for (body,) in rows]
        except sqlite3.OperationalError:
            raise  # the disk's trouble, not this match's
        except (sqlite3.DatabaseError, ValueError, TypeError, KeyError) as error:
            raise Damaged("damaged") from error

    def everything(self, deleted: bool = False, most: int = -1) -> list[Stored]:
        """Oldest first. `most` keeps only so many of the newest."""
        query = f"""SELECT id, key, {_REST} FROM matches
            WHERE (deleted IS NOT NULL) = ? ORDER BY id DESC LIMIT ?"""
        return [_stored(row) for row in self.db.execute(query, [deleted, most])][::-1]

    def delete(self, key: str) -> None:
        with self.writing() as db:
            db.execute("UPDATE matches SET deleted = datetime(), token = NULL WHERE key = ?", [key])

    def restore(self, key: str) -> None:
        with self.writing() as db:
            db.execute("UPDATE matches SET deleted = NULL WHERE key = ?", [key])

    def visit(self, browser: str, match: Stored) -> None:
        visit = [browser, match.id, match.can_write]
        known = "SELECT 1 FROM visits WHERE browser = ? AND match = ? AND can_write >= ?"
        if not self.db.execute(known, visit).fetchall():
            with self.writing() as db:
                db.execute("INSERT OR REPLACE INTO visits VALUES (?, ?, ?)", visit)

    def forget(self, browser: str, match_id: int) -> None:
        with self.writing() as db:
            db.execute("DELETE FROM visits WHERE browser = ? AND match = ?", [browser, match_id])

    def visited(self, browser: str, deleted: bool = False, most: int = -1) -> list[Stored]:
        """Newest first, each under the best key that this browser has shown."""
        rows = self.db.execute(
            f"""SELECT id, iif(can_write, key, watch_key), {_REST}
            FROM visits JOIN matches ON id = match
            WHERE browser = ? AND (deleted IS NOT NULL) = ? ORDER BY match DESC LIMIT ?""",
            [browser, deleted, most],
        )
        return [_stored(row) for row in rows]

    def _by_key(self, columns: str, key: str) -> Any:
        where = "(key = :key OR watch_key = :key) AND deleted IS NULL"
        return self.db.execute(
            f"SELECT {columns} FROM matches WHERE {where}", {"key": key}
        ).fetchone()


def _stored(row: Any) -> Stored:
    match_id, key, watch_key, setup, *origin = row
    return Stored(match_id, key, watch_key, documents.read(Setup, json.loads(setup)), *origin)
