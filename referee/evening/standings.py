"""People over several matches: who has won, and who owes whom."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from referee.match.tally import Tally
from referee.match.terms import same_person
from referee.match.values import hundredths, of_hundredths
from referee.rules.settlement import transfers


class Payment(NamedTuple):
    payer: str
    payee: str
    amount: Decimal


@dataclass
class Person:
    name: str
    played: int = 0  # finished matches
    won: int = 0
    balance: int = 0  # in hundredths, over the matches in which points are paid
    place: int = 1


def standings(tallies: Iterable[Tally]) -> list[Person]:
    """Most wins first, and among equals the best balance."""
    ranked = sorted(_people(tallies).values(), key=lambda person: (-person.won, -person.balance))
    places: dict[int, int] = {}
    for place, person in enumerate(ranked, 1):
        person.place = places.setdefault(person.won, place)
    return ranked


def still_to_pay(tallies: Sequence[Tally]) -> list[Payment]:
    people = _people(tallies)
    for tally in tallies:
        for payer, payee, amount in paid_in(tally, tallies).values():
            people.setdefault(same_person(payer), Person(payer)).balance += hundredths(amount)
            people.setdefault(same_person(payee), Person(payee)).balance -= hundredths(amount)
    names = [person.name for person in people.values()]
    due = transfers(tuple(person.balance for person in people.values()))
    return [Payment(names[payer], names[payee], of_hundredths(sum)) for payer, payee, sum in due]


def paid_in(tally: Tally, evening: Sequence[Tally]) -> dict[int, Payment]:
    """A payment keeps the names that it was made under, which may have been corrected since."""
    if not tally.paid:
        return {}
    now = {same_person(old): new for each in evening for old, new in each.former_names.items()}
    now |= {same_person(name): name for each in evening for name in each.terms.players}

    def called(name: str) -> str:
        return now.get(same_person(name), name)

    return {id: Payment(called(p.payer), called(p.payee), p.amount) for id, p in tally.paid.items()}


def _people(tallies: Iterable[Tally]) -> dict[str, Person]:
    people: dict[str, Person] = {}
    for tally in tallies:
        over, winner, totals = tally.over, tally.winner, tally.totals
        stake = hundredths(tally.terms.stake) if tally.game.zero_sum else 0
        for at, name in enumerate(tally.players):
            person, side = people.setdefault(same_person(name), Person(name)), at % tally.sides
            person.played += over
            person.won += winner == side
            person.balance += stake * totals[side]
    return people
