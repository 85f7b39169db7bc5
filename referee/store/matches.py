"""Matches: their keys, their logs and their summaries."""

import json
import secrets
import sqlite3
from collections.abc import Mapping
from contextlib import closing
from dataclasses import replace
from typing import Any

from referee.match import documents
from referee.match.summary import Summary
from referee.match.tally import Tally
from referee.match.terms import Setup
from referee.match.values import seconds
from referee.rules.game import Game
from referee.rules.problems import Problem
from referee.store.database import Connections
from referee.store.rows import State, StoredMatch

KEY_BYTES = 16
COLUMNS = "matches.id, matches.evening, key, watch_key, state, changed, summary"
_BY_KEY = """SELECT id, key = :key FROM matches WHERE key = :key OR watch_key = :key
    UNION ALL SELECT match, can_write FROM forwarded_keys WHERE key = :key"""


class Damaged(Problem):
    """The file has lost part of one match. The others are still whole."""


class Matches:
    def __init__(self, connections: Connections, games: Mapping[str, Game]) -> None:
        self._file, self.games = connections, games

    def find(self, key: str) -> StoredMatch | None:
        """In any state."""
        found = self._file.db.execute(_BY_KEY, {"key": key}).fetchone()
        return self.at(*found) if found else None

    def at(self, row: int, can_write: bool = True) -> StoredMatch:
        query = f"SELECT {COLUMNS} FROM matches WHERE id = ?"
        return stored(self._file.db.execute(query, [row]).fetchone(), can_write)

    def versions(self, evening: int, match_id: str) -> list[StoredMatch]:
        query = f"""SELECT {COLUMNS} FROM matches INDEXED BY matches_by_id
            WHERE match_id = ? AND evening = ? ORDER BY id"""
        return [stored(row, True) for row in self._file.db.execute(query, [match_id, evening])]

    def started_by(self, token: str | None) -> StoredMatch | None:
        found = self._file.db.execute("SELECT id FROM matches WHERE token = ?", [token]).fetchone()
        return self.at(found[0]) if found else None

    def progress(self, key: str) -> tuple[int, str, bool] | None:
        """Its version, its evening's, and whether a match follows it: all that a phone polls."""
        query = f"""SELECT own.version, evenings.version, EXISTS (
                SELECT 1 FROM matches WHERE evening = own.evening AND state = 'live'
                AND (started, match_id) > (own.started, own.match_id))
            FROM ({_BY_KEY}) AS found JOIN matches AS own USING (id)
            JOIN evenings ON row = own.evening WHERE own.state != 'deleted'"""
        found: Any = self._file.db.execute(query, {"key": key}).fetchone()
        return (found[0], found[1], bool(found[2])) if found else None

    def tally(self, row: int, names: Mapping[str, str] | None = None) -> Tally:
        setup, query = self._setup(row), "SELECT body FROM entries WHERE match = ? ORDER BY version"
        try:
            with closing(self._file.db.execute(query, [row])) as rows:
                entries = [documents.read_entry(json.loads(body)) for (body,) in rows]
        except sqlite3.OperationalError:
            raise  # the disk's trouble, not this match's
        except (sqlite3.DatabaseError, ValueError, TypeError, KeyError) as error:
            raise Damaged("damaged") from error
        return Tally(self.games[setup.game], setup, entries, names)

    def add(
        self,
        evening: int,
        tally: Tally,
        state: State = State.LIVE,
        changed: int = 0,
        token: str | None = None,
    ) -> int:
        setup = json.dumps(documents.write(tally.setup))
        with self._file.writing() as db:
            row = db.execute(
                """INSERT INTO matches
                (key, watch_key, token, setup, version, evening, match_id, state, changed)
                VALUES (?,?,?,?,0,?,?,?,?)""",
                [*_fresh_keys(), token, setup, evening, tally.setup.id, state, changed],
            ).lastrowid
            assert row
            self.append(row, tally, known=0)
        return row

    def append(self, row: int, tally: Tally, known: int) -> None:
        """The entries after the first `known`."""
        added = [
            (row, version, entry.id, json.dumps(documents.write(entry)))
            for version, entry in enumerate(tally.entries[known:], known + 1)
        ]
        with self._file.writing() as db:
            db.conn.executemany("INSERT INTO entries VALUES (?,?,?,?)", added)
            db.execute("UPDATE matches SET version = ? WHERE id = ?", [tally.version, row])
            self._keep(row, Summary.of(tally))

    def put(self, row: int, state: State, changed: int) -> None:
        change = "UPDATE matches SET state = ?, changed = ?, token = NULL WHERE id = ?"
        with self._file.writing() as db:
            db.execute(change, [state, changed, row])

    def forward(self, row: int, to: int) -> None:
        """Whoever holds a key of one version comes to the other. The first gets new keys."""
        with self._file.writing() as db:
            old = self.at(row)
            db.execute("UPDATE forwarded_keys SET match = ? WHERE match = ?", [to, row])
            keys = [(old.key, to, True), (old.watch_key, to, False)]
            db.conn.executemany("INSERT INTO forwarded_keys VALUES (?,?,?)", keys)
            change = "UPDATE matches SET key = ?, watch_key = ? WHERE id = ?"
            db.execute(change, [*_fresh_keys(), row])

    def erase(self, row: int) -> None:
        with self._file.writing() as db:
            db.execute("DELETE FROM matches WHERE id = ?", [row])

    def summarise(self) -> None:
        """Those that a migration has left without. A write could not go on past a damaged page."""
        behind = "SELECT id FROM matches WHERE summary IS NULL"
        summaries = {row: self._summary(row) for (row,) in self._file.db.execute(behind).fetchall()}
        with self._file.writing() as db:
            for (row,) in db.execute(behind).fetchall():  # another server may have been quicker
                self._keep(row, summaries[row])

    def _summary(self, row: int) -> Summary:
        try:
            return Summary.of(self.tally(row))
        except Problem:
            setup = self._setup(row)
            return replace(Summary.of(Tally(self.games[setup.game], setup)), damaged=True)

    def _setup(self, row: int) -> Setup:
        found = self._file.db.execute("SELECT setup FROM matches WHERE id = ?", [row]).fetchone()
        return documents.read(Setup, json.loads(found[0]))

    def _keep(self, row: int, summary: Summary) -> None:
        values = [json.dumps(documents.write(summary)), seconds(summary.started), row]
        self._file.db.execute("UPDATE matches SET summary = ?, started = ? WHERE id = ?", values)


def stored(columns: Any, can_write: bool) -> StoredMatch:
    row, evening, key, watch_key, state, changed, summary = columns
    keys = key if can_write else watch_key, watch_key
    summary = documents.read(Summary, json.loads(summary))
    return StoredMatch(row, evening, *keys, State(state), changed, summary)


def _fresh_keys() -> list[str]:
    return [secrets.token_hex(KEY_BYTES), secrets.token_hex(KEY_BYTES)]
