"""The tables. A released migration is never edited: add another."""

from sqlite_utils import Database, Migrations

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
