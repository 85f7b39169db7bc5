"""Which evenings a browser has opened, and the lists that are made of them."""

import json
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from referee.evening.evening import OPEN_SECONDS
from referee.match.values import seconds
from referee.store.database import Connections


class Visit(NamedTuple):
    row: int  # the evening's
    can_write: bool
    restored: bool  # this browser made it, from a file


class Visits:
    """Without a browser it has every evening, as the keeper and the pocket edition do."""

    def __init__(self, connections: Connections, browser: str | None) -> None:
        self._file, self._browser = connections, browser
        own = "SELECT evening AS row, can_write, restored FROM visits WHERE browser = :browser"
        every = "SELECT row, 1 AS can_write, imported IS NOT NULL AS restored FROM evenings"
        self._from = f"FROM ({every if browser is None else own}) CROSS JOIN evenings USING (row)"

    def of(self, row: int) -> Visit | None:
        return next(iter(self._visits("WHERE row = :row", row=row)), None)

    def add(self, visit: Visit) -> None:
        if self._browser:  # a visit under no name would be listed for every stranger
            with self._file.writing() as db:
                db.execute(
                    "INSERT OR REPLACE INTO visits VALUES (?,?,?,?)", [self._browser, *visit]
                )

    def forget(self, row: int) -> None:
        with self._file.writing() as db:
            db.execute("DELETE FROM visits WHERE browser = ? AND evening = ?", [self._browser, row])

    def pass_on(self, row: int, to: int) -> None:
        """Every browser's, when one evening has been merged into another."""
        moved = """INSERT INTO visits SELECT browser, ?, can_write, 0 FROM visits WHERE evening = ?
            ON CONFLICT DO UPDATE SET can_write = max(can_write, excluded.can_write)"""
        with self._file.writing() as db:
            db.execute(moved, [to, row])

    def by_day(self) -> list[Visit]:
        """Newest first."""
        return self._visits("WHERE listed ORDER BY day DESC, row DESC")

    def each_once(self) -> list[Visit]:
        """For sums. A program may have made a copy of an evening, which then does not count."""
        found = self._rows(
            "id, row, can_write, restored", "WHERE listed ORDER BY imported DESC, row DESC"
        )
        return sorted({id: Visit(*visit) for id, *visit in found}.values(), reverse=True)

    def latest(self, most: int) -> list[Visit]:
        """Last played first. Results from paper come last, and so does a wrong clock's future."""
        order = "coalesce(active < :soon, -1) DESC, active DESC, day DESC"
        soon = time.time() + OPEN_SECONDS
        return self._visits(f"WHERE listed ORDER BY {order} LIMIT :most", soon=soon, most=most)

    def in_debt(self) -> Iterator[Visit]:
        """Newest first, of those that have closed."""
        closed = "debts IS NOT NULL AND coalesce(abs(active - :now) >= :open, 1)"
        return self._originals(closed, lambda _debts: True, now=time.time(), open=OPEN_SECONDS)

    def to_settle(self, among: set[str], since: float) -> Iterator[Visit]:
        """Newest first: where two of these people owe each other, or a debt has just been paid."""
        return self._originals(
            "debts IS NOT NULL OR last_paid > :since",
            lambda debts: debts is None or any(map(among.issuperset, json.loads(debts))),
            since=since,
        )

    def _originals(
        self, where: str, wanted: Callable[[str | None], bool], **values: object
    ) -> Iterator[Visit]:
        debts = "iif(last_paid > :since, NULL, debts)"
        rest = f"WHERE {where} ORDER BY day DESC"
        for id, open_debts, row in self._rows(
            f"id, {debts}, row", rest, **{"since": None} | values
        ):
            if wanted(open_debts):
                same = self._visits("WHERE id = :id ORDER BY imported, row LIMIT 1", id=id)
                yield from (visit for visit in same if visit.row == row)

    def copies_of(self, evening_id: str, match_ids: Iterable[str]) -> list[Visit]:
        """The original first. A file of format 1 or 2 names no evening, so matches count too."""
        db = self._file.db
        rows = set(db.execute("SELECT row FROM evenings WHERE id = ?", [evening_id]))
        for id in match_ids:
            rows.update(db.execute("SELECT evening FROM matches WHERE match_id = ?", [id]))
        found = (self.of(row) for (row,) in rows)
        return sorted(filter(None, found), key=lambda visit: (visit.restored, visit.row))

    def deleted(self) -> list[tuple[int, int]]:
        """The evening's row and the match's, last deleted first."""
        rest = "CROSS JOIN matches ON evening = row WHERE can_write AND state = 'deleted'"
        return self._rows("row, matches.id", f"{rest} ORDER BY changed DESC, matches.id DESC")

    def sizes(self) -> list[tuple[int, int, int]]:
        """Each match: its evening's row, its own, and its entries, with payments for the first."""
        first = "row_number() OVER (PARTITION BY row ORDER BY matches.id) = 1"
        paid = "SELECT count(*) FROM payments WHERE payments.evening = row"
        size = f"matches.version + iif({first}, ({paid}), 0)"
        rest = "CROSS JOIN matches ON evening = row ORDER BY row, matches.id"
        return self._rows(f"row, matches.id, {size}", rest)

    def begun_here(self) -> int:
        """How many matches, less those that came with an evening's file."""
        rows = self._rows("imported, started", "CROSS JOIN matches ON evening = row")
        return sum(not imported or (started or 0) > seconds(imported) for imported, started in rows)

    def _visits(self, rest: str, **values: object) -> list[Visit]:
        return list(map(Visit._make, self._rows("row, can_write, restored", rest, **values)))

    def _rows(self, columns: str, rest: str, **values: object) -> list[Any]:
        query = f"SELECT {columns} {self._from} {rest}"
        return self._file.db.execute(query, {"browser": self._browser, **values}).fetchall()
