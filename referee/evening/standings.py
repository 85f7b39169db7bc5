"""Who has won, and who owes whom."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from referee.evening.evening import Evening
from referee.evening.transfers import Transfer, remaining
from referee.match.terms import same_person
from referee.match.values import hundredths, of_hundredths


@dataclass
class Standing:
    name: str
    played: int = 0  # finished matches
    won: int = 0
    balance: int = 0  # in hundredths, at cards and before any payment
    paid: int = 0  # in hundredths, less what they have received
    evenings: int = 1


class Due(NamedTuple):
    payer: str
    payee: str
    amount: Decimal
    refund: bool  # the payee has won nothing, so this can only be their own money


def standings(evening: Evening) -> list[Standing]:
    """Most wins first, and among equals the best balance."""
    return sorted(_by_person(evening).values(), key=lambda each: (-each.won, -each.balance))


def records(evenings: Iterable[Evening]) -> list[Standing]:
    """From one evening to the next, a person is known only by their name."""
    people: dict[str, Standing] = {}
    for evening in evenings:
        for own in standings(evening):
            total = people.setdefault(same_person(own.name), Standing(own.name, evenings=0))
            total.played += own.played
            total.won += own.won
            total.balance += own.balance
            total.evenings += 1
    return sorted(people.values(), key=lambda each: (-each.won, -each.balance))


def still_to_pay(evening: Evening) -> list[Due]:
    by_id = _by_person(evening)
    people, index = list(by_id.values()), {id: at for at, id in enumerate(by_id)}
    made = [
        Transfer(index[evening.who[p.payer]], index[evening.who[p.payee]], hundredths(p.amount))
        for p in evening.paid.values()
    ]
    owed = tuple(person.balance + person.paid for person in people)
    return [
        Due(people[payer].name, people[payee].name, of_hundredths(sum), people[payee].balance <= 0)
        for payer, payee, sum in remaining(owed, made)
    ]


def _by_person(evening: Evening) -> dict[str, Standing]:
    people = {id: Standing(evening.names[id]) for id in evening.present}
    for match in evening.matches:
        stake = hundredths(evening.stake(match.id)) if match.pays else 0
        for at, id in enumerate(match.people):
            person, side = people[evening.who[id]], at % len(match.totals)
            person.played += match.over and at in match.played
            person.won += match.winner == side
            person.balance += stake * match.totals[side]
    for made in evening.paid.values():
        people[evening.who[made.payer]].paid += hundredths(made.amount)
        people[evening.who[made.payee]].paid -= hundredths(made.amount)
    return people
