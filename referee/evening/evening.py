"""Who is in an evening, and what they have paid."""

import time
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property

from referee.match.summary import Summary
from referee.match.terms import same_person
from referee.match.values import Amount, Id, Moment, Name, Stamp, Worth, seconds

OPEN_SECONDS = 8 * 3600
LONGEST_NIGHT = 48 * 3600


@dataclass(frozen=True)
class Person:
    id: Id
    name: Name
    changed: Stamp = 0


@dataclass(frozen=True)
class Merge:
    id: Id  # of a person
    merged_into: Id | None = None
    changed: Stamp = 0


@dataclass(frozen=True)
class Stake:
    id: Id  # of its match
    amount: Worth | None = None
    changed: Stamp = 0


@dataclass(frozen=True)
class Payment:
    id: Id
    at: Moment
    payer: Id
    payee: Id
    amount: Amount
    taken_back: Id | None = None  # by the entry with this id
    tick: Stamp | None = None  # if it was ticked off the list: which time that line was, from 1

    @property
    def cash(self) -> tuple[object, ...]:
        """The same for one line that was ticked on two phones, since it was paid once."""
        return (self.payer, self.payee, self.amount, self.tick) if self.tick else (self.id, self.at)


Fact = Person | Merge | Stake | Payment


@dataclass
class Evening:
    id: str
    people: dict[str, Person] = field(default_factory=dict)
    merges: dict[str, Merge] = field(default_factory=dict)
    stakes: dict[str, Stake] = field(default_factory=dict)
    payments: list[Payment] = field(default_factory=list)  # oldest first, taken back or not
    matches: list[Summary] = field(default_factory=list)  # the live ones, oldest first
    set_aside: list[Summary] = field(default_factory=list)  # deleted, or another version

    @property
    def facts(self) -> list[Fact]:
        return [*self.people.values(), *self.merges.values(), *self.stakes.values(), *self.payments]

    @property
    def active(self) -> float:
        return max(match.active for match in self.matches or self.set_aside)

    @property
    def is_open(self) -> bool:
        return abs(time.time() - self.active) < OPEN_SECONDS

    @property
    def on_paper(self) -> bool:
        return all(match.on_paper for match in self.matches)

    @property
    def resumed(self) -> bool:
        """Finishing last week's match reopens its evening, but its guests are not here tonight."""
        return self.active - seconds((self.matches or self.set_aside)[0].started) > LONGEST_NIGHT

    @property
    def is_tonight(self) -> bool:
        return self.is_open and not (self.on_paper or self.resumed)

    @property
    def day(self) -> str:
        """A date that was typed is given as noon in no time zone, so that no phone moves it."""
        first = (self.matches or self.set_aside)[0]
        return f"{first.terms.date}T12:00" if first.terms.date else first.started

    @property
    def paying(self) -> list[Summary]:
        return [match for match in self.matches if match.pays]

    @property
    def for_money(self) -> bool:
        """Otherwise its points may have been played for fun, and are no debt."""
        return bool(self.paid) or any(self.stake_set(match.id) for match in self.paying)

    def stake_set(self, match_id: str) -> Decimal | None:
        return stake.amount if (stake := self.stakes.get(match_id)) else None

    def stake(self, match_id: str) -> Decimal:
        return self.stake_set(match_id) or Decimal(1)

    @cached_property
    def paid(self) -> dict[str, Payment]:
        """Those that stand. Two phones' programs may have used one id, so the second is marked."""
        made: dict[str, Payment] = {}
        for payment in self.payments:
            made[f"{payment.id}@{payment.at}" if payment.id in made else payment.id] = payment
        first = {each.cash: each for each in reversed(self.payments) if not each.taken_back}
        return {id: payment for id, payment in made.items() if first.get(payment.cash) is payment}

    def paid_for(self, match: Summary) -> bool:
        return match.pays and any(made.at > match.started for made in self.paid.values())

    @cached_property
    def who(self) -> dict[str, str]:
        """Whom each id stands for. Two who share a match are two, whatever a phone has merged."""
        who = {id: id for id in self.people}
        merges = [
            each for each in self.merges.values() if each.id in who and each.merged_into in who
        ]
        for merge in sorted(merges, key=lambda merge: (merge.changed, merge.id)):
            both = one, other = who[merge.id], who[merge.merged_into or ""]
            if not any({*both} <= {who[id] for id in match.people} for match in self.matches):
                who = {id: other if now == one else now for id, now in who.items()}
        return who

    @cached_property
    def present(self) -> list[str]:
        """In a live match or a payment, in the order in which they came."""
        seats = (id for match in self.matches for id in match.people)
        parties = (id for made in self.paid.values() for id in (made.payer, made.payee))
        return list(dict.fromkeys(self.who[id] for id in (*seats, *parties)))

    @cached_property
    def names(self) -> dict[str, str]:
        """By every id. Namesakes, which two phones can make apart, are numbered."""
        names: dict[str, str] = {}
        taken: set[str] = set()
        # By who had the name first, so that deleting a match makes no two change numbers.
        for id in sorted(self._known, key=lambda id: (self.people[id].changed, id)):
            name, number = self.people[id].name, 1
            while same_person(name) in taken:
                name = f"{self.people[id].name[:54]} ({(number := number + 1)})"
            taken.add(same_person(name))
            names[id] = name
        return {id: names.get(now) or self.people[now].name for id, now in self.who.items()}

    def named(self, name: str) -> str | None:
        return self._by_name.get(same_person(name))

    def lookalike(self, name: str, besides: Iterable[str] = ()) -> str | None:
        """For a new name: one here that differs only by accents, punctuation or what is unseen."""
        others = (self.names[id] for id in self._known if id not in besides)
        alike = (other for other in others if _letters(other) == _letters(name))
        return None if self.named(name) else next(alike, None)

    def sides(self, match: Summary) -> list[str]:
        names, sides = [self.names[id] for id in match.people], len(match.totals)
        return [" & ".join(names[side::sides]) for side in range(sides)]

    def plays_elsewhere(self, person: str, match_id: str) -> bool:
        others = (match for match in (*self.matches, *self.set_aside) if match.id != match_id)
        return any(self.who[id] == person for match in others for id in match.people)

    def has_paid_or_been_paid(self, person: str) -> bool:
        parties = (id for made in self.paid.values() for id in (made.payer, made.payee))
        return any(self.who[id] == person for id in parties)

    @cached_property
    def _known(self) -> list[str]:
        aside = (self.who[id] for match in self.set_aside for id in match.people)
        return list(dict.fromkeys((*self.present, *aside)))

    @cached_property
    def _by_name(self) -> dict[str, str]:
        return {same_person(self.names[id]): id for id in self._known}


def _letters(name: str) -> str:
    decomposed = unicodedata.normalize("NFKD", same_person(name))
    unstruck = decomposed.translate(str.maketrans("đłøı", "dloi"))
    return "".join(c for c in unstruck if unicodedata.category(c)[0] in "LNS" and c not in "`ʼ")
