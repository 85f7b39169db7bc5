"""Evenings: their people, stakes and payments, and what lists need to know of them."""

import json
from collections.abc import Iterable
from decimal import Decimal

from referee.evening.evening import Fact, Merge, Payment, Person, Stake
from referee.evening.standings import still_to_pay
from referee.match import documents
from referee.match.terms import same_person
from referee.match.values import fresh_id, seconds
from referee.store.database import Connections
from referee.store.matches import COLUMNS, stored
from referee.store.rows import State, StoredEvening

_TABLES = {Person: "people", Merge: "merges", Stake: "stakes", Payment: "payments"}


class Evenings:
    def __init__(self, connections: Connections) -> None:
        self._file = connections

    def add(self, id: str, imported: str | None = None) -> int:
        with self._file.writing() as db:
            row = db.execute("INSERT INTO evenings (id, imported) VALUES (?, ?)", [id, imported])
        assert row.lastrowid
        return row.lastrowid

    def at(self, row: int, can_write: bool = True) -> StoredEvening:
        with self._file.reading() as db:
            own = "SELECT id, version, imported FROM evenings WHERE row = ?"
            id, version, imported = db.execute(own, [row]).fetchone()
            people, merges, stakes, payments, matches = (
                db.execute(f"SELECT {columns} WHERE evening = ? ORDER BY {order}", [row]).fetchall()
                for columns, order in (
                    ("id, name, changed FROM people", "id"),
                    ("id, merged_into, changed FROM merges", "id"),
                    ("id, amount, changed FROM stakes", "id"),
                    ("id, at, payer, payee, amount, taken_back, tick FROM payments", "at, id"),
                    (f"{COLUMNS} FROM matches", "started, match_id, id"),
                )
            )
        rows = [stored(columns, bool(can_write)) for columns in matches]
        return StoredEvening(
            id,
            {person[0]: Person(*person) for person in people},
            {merge[0]: Merge(*merge) for merge in merges},
            {id: Stake(id, sum and Decimal(sum), changed) for id, sum, changed in stakes},
            [Payment(id, at, by, to, Decimal(n), *rest) for id, at, by, to, n, *rest in payments],
            [match.summary for match in rows if match.state is State.LIVE],
            [match.summary for match in rows if match.state is not State.LIVE],
            row=row,
            version=version,
            imported=imported,
            can_write=bool(can_write),
            stored=rows,
        )

    def keep(self, row: int, facts: Iterable[Fact]) -> None:
        with self._file.writing() as db:
            for fact in facts:
                values = documents.write(fact)
                columns = f"{_TABLES[type(fact)]} (evening, {', '.join(values)})"
                change = f"INSERT OR REPLACE INTO {columns} VALUES (?{', ?' * len(values)})"
                db.execute(change, [row, *values.values()])

    def changed(self, row: int) -> StoredEvening:
        """Call it after every change, in the same write. An evening without a match goes."""
        with self._file.writing() as db:
            db.execute("UPDATE evenings SET version = ? WHERE row = ?", [fresh_id(), row])
            if not (evening := self.at(row)).stored:
                db.execute("DELETE FROM evenings WHERE row = ?", [row])
                return evening
            due = still_to_pay(evening) if evening.for_money else ()
            debts = [[same_person(each.payer), same_person(each.payee)] for each in due]
            db.execute(
                """UPDATE evenings SET day = ?, active = ?, listed = ?, debts = ?, last_paid = ?
                WHERE row = ?""",
                [
                    seconds(evening.day),
                    None if evening.on_paper else evening.active,
                    bool(evening.matches or evening.paid),
                    json.dumps(debts) if debts else None,
                    seconds(evening.payments[-1].at) if evening.payments else None,
                    row,
                ],
            )
        return evening

    def catch_up(self) -> None:
        """After a migration, or an import that was cut off."""
        with self._file.writing() as db:
            behind = "SELECT row FROM evenings WHERE version IS NULL"
            for (row,) in db.execute(behind).fetchall():
                self.changed(row)

    def mark_as_behind(self, row: int) -> None:
        with self._file.writing() as db:
            db.execute("UPDATE evenings SET version = NULL WHERE row = ?", [row])
