"""Who sits where, while a table is being arranged, and what each tap does to that."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from referee.forms.fields import FormData
from referee.forms.terms import read_name
from referee.match import limits
from referee.match.tally import Tally
from referee.match.terms import same_person
from referee.rules.problems import Impossible, require_text

MOST_PLACES = 8


@dataclass(frozen=True)
class LineUp:
    names: tuple[str, ...] = ()  # in playing order
    dealer: str | None = None  # if anyone has been chosen
    chosen: str | None = None  # tapped once, and waiting for a second tap

    @classmethod
    def read(cls, values: FormData) -> "LineUp":
        names = tuple(filter(None, map(read_name, values.getlist("players"))))
        at = {str(seat): name for seat, name in enumerate(names)}
        return cls(names, at.get(values.get("dealer", "")), at.get(values.get("chosen", "")))

    @classmethod
    def of(cls, tally: Tally) -> "LineUp":
        players = tally.players
        return cls(tuple(players[person] for person in tally.seated), players[tally.dealer])

    @property
    def fields(self) -> dict[str, list[str]]:
        marked = {"dealer": self.dealer, "chosen": self.chosen}
        seats = {field: [str(self.names.index(name))] for field, name in marked.items() if name}
        return {"players": list(self.names), **seats}

    def bench(self, known: Iterable[str]) -> list[str]:
        """Each person once, as first spelt."""
        people: dict[str, str] = {}
        for name in (*self.names, *known):
            people.setdefault(same_person(name), name)
        return [name for name in people.values() if name not in self.names]

    def dealing(self, before: "LineUp | None" = None) -> str | None:
        """Unless someone was chosen, the deal passes to the next of `before` who has stayed."""
        due = before.names.index(before.dealer) if before and before.dealer else 0
        in_turn = before.names[due:] + before.names[:due] if before else ()
        return next((n for n in (self.dealer, *in_turn, *self.names) if n in self.names), None)

    def tapped(self, tap: str, order: Sequence[str] = ()) -> "LineUp":
        """A tap names its person, so that it means the same however the table has moved since."""
        action, _colon, name = tap.partition(":")
        names, chosen, here = self.names, self.chosen, name in self.names
        match action:
            case "person" if here and not chosen:
                return replace(self, chosen=name)
            case "person" if chosen and read_name(name):
                name = name if here else self._newcomer(name)
                names = tuple({chosen: name, name: chosen}.get(each, each) for each in names)
            case "person":
                return self.joined(name, order=order)
            case "leave":
                names = tuple(each for each in names if each != name)
            case "deal" if here:
                return LineUp(names, name)
            case "partners" if len(names) == 4:
                names = (names[0], *names[2:], names[1])
            case _:
                return self
        return LineUp(names, self.dealer if self.dealer in names else None)

    def joined(self, typed: str, known: Sequence[str] = (), order: Sequence[str] = ()) -> "LineUp":
        """Someone known keeps the spelling that they have, and their place in `order`."""
        if not read_name(typed):
            return self
        name = self._newcomer(typed)
        if len(self.names) >= MOST_PLACES:
            raise Impossible("table_full", "players", most=MOST_PLACES)
        name = next((each for each in known if same_person(each) == same_person(name)), name)
        return LineUp(_seated(self.names, name, order), self.dealer)

    def corrected(self, typed: str, known: str, order: Sequence[str] = ()) -> "LineUp":
        """Someone who comes back gets their old seat. Anyone else stays where they were put."""
        names = tuple(dict.fromkeys(known if name == typed else name for name in self.names))
        if known in order and known not in self.names:
            names = _seated(tuple(name for name in self.names if name != typed), known, order)
        return LineUp(names, known if self.dealer == typed else self.dealer)

    def _newcomer(self, typed: str) -> str:
        name = require_text(read_name(typed), "players", limits.NAME_LENGTH)
        if same_person(name) in map(same_person, self.names):
            raise Impossible("repeated_name", "players", text=name)
        return name


def seating_order(tally: Tally) -> tuple[str, ...]:
    """Everyone who has played: those at the table, and the rest where they last sat."""
    order = players = tally.players
    for seats, _ in groupby([*(round.seated for round in tally.rounds), tally.seated]):
        table = tuple(players[person] for person in seats)
        for name in order:
            if name not in table:
                table = _seated(table, name, order)
        order = table
    return order


def _seated(table: tuple[str, ...], name: str, order: Sequence[str]) -> tuple[str, ...]:
    """After the nearest at the table who comes before them in `order`. A newcomer goes last."""
    if name not in order:
        return (*table, name)
    ahead = [each for each in order[: order.index(name)] if each in table]
    at = table.index(ahead[-1]) + 1 if ahead else 0
    return (*table[:at], name, *table[at:])
