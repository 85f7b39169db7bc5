"""Who has won, and who owes whom."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from referee.evening.evening import Evening
from referee.evening.transfers import Transfer, remaining
from referee.match.terms import same_person
from referee.match.values import hundredths, of_hundredths, seconds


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
    refund: bool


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
    ids = list(by_id)
    last_paid = {each[:2]: p.at for each, p in zip(made, evening.paid.values(), strict=True)}

    def is_refund(payer: int, payee: int) -> bool:
        """Their own money comes back: they have won nothing, nor played since they paid it."""
        if (payee, payer) not in last_paid or people[payee].balance > 0:
            return False
        own = (m for m in evening.paying if ids[payee] in map(evening.who.get, m.people))
        return all(m.active <= seconds(last_paid[payee, payer]) for m in own if m.rounds)

    owed = tuple(person.balance + person.paid for person in people)
    return [
        Due(people[payer].name, people[payee].name, of_hundredths(sum), is_refund(payer, payee))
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
