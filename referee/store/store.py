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

    def visits(self, browser: str | None) -> Visits:
        return Visits(self, browser)
