"""All that is kept, behind one name."""

import secrets
from collections.abc import Mapping
from pathlib import Path

from referee.rules.game import Game
from referee.store.database import Connections
from referee.store.evenings import Evenings
from referee.store.matches import Matches
from referee.store.visits import Visits


class Store(Connections):
    def __init__(self, folder: Path, games: Mapping[str, Game]) -> None:
        self.matches, self.evenings = Matches(self, games), Evenings(self)
        super().__init__(folder)

    def catch_up(self) -> None:
        self.matches.summarise()
        self.evenings.catch_up()
        with self.writing() as db:
            db.execute("INSERT OR IGNORE INTO secrets VALUES ('cookies', ?)", [secrets.token_hex()])

    @property
    def cookie_secret(self) -> str:
        """Stored, so that a form left open still saves after a restart or a restore."""
        found = self.db.execute("SELECT value FROM secrets WHERE name = 'cookies'").fetchone()
        return str(found[0])

    @property
    def keeper_secret(self) -> str:
        """Empty until the keeper's link is first asked for."""
        found = self.db.execute("SELECT value FROM secrets WHERE name = 'keeper'").fetchone()
        return str(found[0]) if found else ""

    def new_keeper_secret(self) -> str:
        """In the shape of a match's key, so that it is kept out of logs as they are."""
        secret = secrets.token_hex(16)
        with self.writing() as db:
            db.execute("INSERT OR REPLACE INTO secrets VALUES ('keeper', ?)", [secret])
        return secret

    def visits(self, browser: str | None) -> Visits:
        return Visits(self, browser)
