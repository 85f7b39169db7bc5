"""Matches of formats 1 to 3 as format 4 has them, for a migration and for files.

Never edit this: it uses no live code, so that what it makes of an old match cannot change.
"""

import json
import unicodedata
from hashlib import sha256
from typing import Any, NamedTuple

Document = dict[str, Any]

GUESSED = 1  # the stamp of a merge that is worked out from a change of name

# As they stood for a match that was begun before they could be chosen.
LATER_RULES: dict[str, Document] = {
    "fourcolour": {
        "discard_generals": True,
        "bonus_card": True,
        "four_generals_as_others": False,
        "triples_locked": False,
        "four_doubles": False,
        "minimum": 10,
        "closing_points": 1,
        "command_points": 2,
        "field_points": 1,
        "three_soldiers_points": 3,
        "four_soldiers_points": 5,
        "less_with_five": 0,
        "short_close_pays": 0,
    },
    "scopa": {"ace_sweep_is_scopa": False},
}


def match_id(old: Document) -> str:
    return str(old.get("id") or _digest([old["game"], old["players"], old["started"]]))


def _digest(value: object) -> str:
    return sha256(json.dumps(value).encode()).hexdigest()[:24]


class _Step(NamedTuple):
    """An entry that stands, and the match as it left it."""

    number: int
    entry: Document
    people: tuple[str, ...] = ()
    stake: str | None = None
    cash: int | None = None  # the number of the payment that it made or removed


class Match:
    """Give it the old log, entry by entry. Every entry keeps its place, which is a round's id."""

    def __init__(self, old: Document) -> None:
        self.id, self.evening = match_id(old), str(old.get("evening") or match_id(old))
        self.names: dict[str, str] = {}
        self.entries: list[Document] = []
        self.payments: dict[int, Document] = {}
        rules = LATER_RULES.get(old["game"], {}) | old["rules"]
        self.setup = self._terms(old) | {"id": self.id, "rules": rules}
        self.done = [
            _Step(0, {"at": old["started"]}, tuple(self.setup["people"]), old.get("stake"))
        ]
        self._undone: list[_Step] = []

    def add(self, old: Document) -> None:
        number, last, kind = len(self.entries) + 1, self.done[-1], old["type"]
        if kind in ("undo", "redo"):
            source, target = (self.done, self._undone)[:: 1 if kind == "undo" else -1]
            if source and source[-1].number:
                target.append(source.pop())
            cash = target and target[-1].cash and target[-1].entry["type"] == "moved"
            self.entries.append(_moved(old) if cash else old)
            return
        step = self._step(_Step(number, dict(old), last.people, last.stake))
        self.entries.append(step.entry)
        self.done.append(step)
        self._undone.clear()

    def standing_payments(self) -> set[int]:
        made = {step.cash for step in self.done if step.cash == step.number}
        return {number for number in self.payments if number in made} - {
            step.cash for step in self.done if step.cash != step.number
        }

    def _step(self, step: _Step) -> _Step:
        new, kind = step.entry, step.entry["type"]
        inputs = dict(new.pop("inputs", {})) if kind in ("adjust", "remove", "settings") else {}
        if kind == "adjust":
            new |= inputs
        elif kind == "mark" and "clear" in new["inputs"]:
            marks = {name: text for name, text in new["inputs"].items() if name != "clear"}
            new |= {"type": "throw_in", "inputs": marks}
        elif kind == "seats":
            new["seated"] = [self._person(name, respelt=False) for name in new["seated"]]
            if "next_dealer" in new:
                new["next_dealer"] = self._person(new["next_dealer"], respelt=False)
            return step._replace(people=tuple(dict.fromkeys([*step.people, *new["seated"]])))
        elif kind == "paid":
            parties = {role: self._person(new[role], respelt=False) for role in ("payer", "payee")}
            self.payments[step.number] = {n: new[n] for n in ("id", "at", "amount")} | parties
            return step._replace(entry=_moved(new), cash=step.number)
        elif kind == "remove":
            if inputs.get("later") == "true":
                new["remove_from"] = new["round"]
            if new["round"] in self.payments:
                step = step._replace(cash=new.pop("round"))
                return step if "remove_from" in new else step._replace(entry=_moved(new))
        elif kind == "settings":
            return self._settings(step, inputs)
        return step

    def _settings(self, step: _Step, inputs: Document) -> _Step:
        old, new, stake = step.entry, self._terms(step.entry), step.entry.get("stake")
        if "move" in inputs:
            new["followed_dealer"] = int(inputs["dealer"])
        if old.get("final"):
            new["type"] = "cut_short"
        if stake != step.stake:
            new |= {"stakes": {self.id: stake}, "stakes_before": {self.id: step.stake}}
        return _Step(step.number, new, tuple(new["people"]), stake)

    def _terms(self, old: Document) -> Document:
        gone = ("players", "final", "stake", "follows", "evening")
        if type(old["players"]) is not list:
            raise TypeError("players")
        kept = {name: value for name, value in old.items() if name not in gone}
        return {
            "target": None,
            "hands": None,
            **kept,
            "people": [*map(self._person, old["players"])],
        }

    def _person(self, name: str, respelt: bool = True) -> str:
        """A person was their name, so that every copy of a match comes to the same id."""
        id = _digest(unicodedata.normalize("NFKC", " ".join(name.split())).casefold())[:12]
        self.names[id] = name if respelt else self.names.get(id, name)
        return id


def _moved(old: Document) -> Document:
    return {name: old[name] for name in ("number", "id", "at") if name in old} | {"type": "moved"}


def evening(live: list[Match], others: list[Match]) -> Document:
    """Its people, stakes and payments. `others` are deleted, or second versions of a match."""
    everything = [*others, *reversed(live)]
    names = {id: name for match in everything for id, name in match.names.items()}
    stakes = {match.id: (match.done[-1].stake, len(match.entries)) for match in everything}
    payments: dict[tuple[str, str], Document] = {}
    for match in everything:
        stand = match.standing_payments()
        for number, made in match.payments.items():
            if number in stand or (str(made["id"]), str(made["at"])) not in payments:
                taken_back = {} if number in stand else {"taken_back": "undone"}
                payments[str(made["id"]), str(made["at"])] = made | taken_back
    merged = _corrections(live, list(payments.values()))
    return {
        "id": everything[-1].evening,
        "people": [{"id": id, "name": name} for id, name in names.items()],
        "merges": [{"id": id, "merged_into": to, "changed": GUESSED} for id, to in merged.items()],
        "stakes": [{"id": id, "amount": s, "changed": n} for id, (s, n) in stakes.items()],
        "payments": list(payments.values()),
    }


def _corrections(live: list[Match], payments: list[Document]) -> dict[str, str]:
    """Whoever a change of name left with payments and no match is the one who took their seat."""
    changes = []
    for index, match in enumerate(live):
        at, before = "", tuple[str, ...]()
        for step in match.done:
            at = max(at, str(step.entry.get("at", "")))
            if step.people != before:
                changes.append((at, index, step.number, before, step))
            before = step.people
    parties = {made[role] for made in payments for role in ("payer", "payee")}
    seats: dict[str, int] = {}
    merges: dict[str, Document] = {}  # the entry that made each
    for at, _, _, before, step in sorted(changes, key=lambda change: change[:3]):
        for id in before:
            seats[id] -= 1
        for id in step.people:
            seats[id] = seats.get(id, 0) + 1
            if id in merges:  # somebody has taken the freed name, and made none of its payments
                into = merges.pop(id)["merged"].pop(id)
                for made in (made for made in payments if str(made["at"]) < at):
                    made |= {role: into for role in ("payer", "payee") if made[role] == id}
        for old, new in zip(before, step.people, strict=False):
            if not seats[old] and old in parties:
                step.entry.setdefault("merged", {})[old] = new
                merges[old] = step.entry
                parties.add(new)
    return {id: entry["merged"][id] for id, entry in merges.items()}
