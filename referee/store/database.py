"""Opening the database file safely, and writing to it one transaction at a time."""

import sqlite3
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlite_utils import Database

from referee.store.evenings_migration import find_damage
from referee.store.migrations import migrations

FILE_NAME = "referee.db"
PATIENCE_SECONDS = 30
OLDEST_SQLITE = (3, 37)  # for STRICT tables
PRIVATE = 0o600  # the file holds every key


class Unusable(Exception):
    """The app cannot start as asked. The message is one line for whoever runs the server."""


class Connections:
    """One connection for each thread, kept open: closing the last one makes writes much slower."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._local = threading.local()
        self._turn = threading.RLock()  # fairer and quicker than SQLite's sleep-and-retry
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            raise Unusable(
                f"Referee needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or later, "
                f"and this Python has {sqlite3.sqlite_version}."
            )
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._refuse_newer()
            for file in folder.glob(f"{FILE_NAME}*"):
                with suppress(OSError):  # another user's, or on a disk without permissions
                    file.chmod(PRIVATE)
            if sys.platform != "emscripten":  # there the one file is all that is kept
                self._enable_wal()
            with self.reading() as db:
                pending = migrations.pending(db)
            if pending:
                find_damage(self.db)
            with self.writing() as db:
                migrations.apply(db)
            self.catch_up()
        except (OSError, sqlite3.Error) as error:
            raise Unusable(f"Cannot keep matches in {folder}: {error}.") from error

    def catch_up(self) -> None:
        """Fills in what a migration has left to the live code."""

    @property
    def db(self) -> Database:
        if not hasattr(self._local, "db"):
            connection = sqlite3.connect(self.path, timeout=PATIENCE_SECONDS)
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute("PRAGMA fullfsync = ON")  # or macOS does not reach the disk
            connection.execute("PRAGMA cache_size = -200")  # KiB; the system caches the file anyway
            self._local.db = Database(connection, execute_plugins=False)
        db: Database = self._local.db
        return db

    @contextmanager
    def writing(self) -> Iterator[Database]:
        """A deferred transaction that reads and then writes fails as "locked"; this one waits."""
        db = self.db
        if db.conn.in_transaction:
            yield db
            return
        with self._turn:
            db.execute("BEGIN IMMEDIATE")
            try:
                yield db
                db.conn.commit()
            finally:
                db.conn.rollback()

    @contextmanager
    def reading(self) -> Iterator[Database]:
        """For several queries that must agree."""
        db = self.db
        if db.conn.in_transaction:
            yield db
            return
        db.execute("BEGIN")
        try:
            yield db
        finally:
            db.conn.rollback()

    def _refuse_newer(self) -> None:
        with self.reading() as db:
            applied = {migration.name for migration in migrations.applied(db)}
        if applied - {migration.name for migration in migrations.pending(Database(memory=True))}:
            raise Unusable(f"{self.path} is from a newer release of Referee. Upgrade to open it.")

    def _enable_wal(self) -> None:
        """SQLite does not wait for its lock here, so simultaneous first starts must."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                self.db.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)


def require_database(folder: Path) -> Path:
    if not (folder / FILE_NAME).is_file():
        raise Unusable(f"There is no database in {folder}.")
    return folder / FILE_NAME


def back_up(folder: Path, copy: Path) -> None:
    """Copying the file itself would miss whatever is still in its write-ahead log."""
    source = require_database(folder)
    if copy.exists():
        raise Unusable(f"{copy} already exists. Choose another name.")
    try:
        copy.touch(PRIVATE)
        with (
            closing(sqlite3.connect(source, timeout=PATIENCE_SECONDS)) as original,
            closing(sqlite3.connect(copy)) as backup,
        ):
            original.backup(backup)  # page by page, so that a damaged match does not stop it
            backup.execute("PRAGMA journal_mode = DELETE")
    except (OSError, sqlite3.Error) as error:
        with suppress(OSError):
            copy.unlink()
        raise Unusable(f"Cannot back up to {copy}: {error}.") from error
