"""Settling a match of payments."""

from functools import cache
from itertools import combinations, product
from typing import NamedTuple

from referee.rules.game import BySide

_MOST_SEARCHED = 12


class Transfer(NamedTuple):
    payer: int
    payee: int
    amount: int


def transfers(totals: BySide) -> list[Transfer]:
    """The fewest, among up to 12 who owe or are owed.

    A group that sums to zero needs one transfer fewer than it has people, so the most such groups
    give the fewest. Within a group people pay in their order, so that making one transfer seldom
    changes the others.
    """
    owed, found = list(totals), []
    for group in _groups(totals):
        payees = [person for person in group if owed[person] > 0]
        for payer, payee in product(group, payees):
            if (amount := min(-owed[payer], owed[payee])) > 0:
                found.append(Transfer(payer, payee, amount))
                owed[payer] += amount
                owed[payee] -= amount
    return sorted(found, key=lambda transfer: -transfer.amount)


def _groups(totals: BySide) -> list[list[int]]:
    people, pairs = [person for person, total in enumerate(totals) if total], []
    for one, other in combinations(people, 2):  # two who cancel out are always best left together
        if totals[one] == -totals[other] and one in people and other in people:
            pairs.append([one, other])
            people = [person for person in people if person not in (one, other)]
    if len(people) > _MOST_SEARCHED:
        return [*pairs, people]

    sums = [0]  # of each set of people, which is a number with a bit for each
    for person in people:
        sums += [total + totals[person] for total in sums]
    even = [members for members, total in enumerate(sums) if not total]

    @cache
    def most(members: int) -> tuple[int, ...]:
        first = members & -members
        parts = (part for part in even if part & first and part & members == part)
        return max(((part, *most(members ^ part)) for part in parts), key=len, default=())

    groups = most(len(sums) - 1)
    return pairs + [[p for bit, p in enumerate(people) if group >> bit & 1] for group in groups]
