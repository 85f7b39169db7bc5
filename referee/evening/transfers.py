"""The fewest payments that settle some balances."""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from referee.rules.game import BySide

_MOST_SEARCHED = 12


class Transfer(NamedTuple):
    payer: int
    payee: int
    amount: int


def remaining(owed: BySide, made: Sequence[Transfer]) -> list[Transfer]:
    """`owed` is after those `made`. Making a listed transfer leaves the others as they were.

    The fewest are not unique, so the list is that of the earliest moment since which every
    transfer has been on it, less those. No list is longer than the people are many.
    """
    earlier, moments = list(owed), [(owed, len(made))]
    for since in reversed(range(max(len(made) - len(owed), 0), len(made))):
        payer, payee, amount = made[since]
        if earlier[payer] > 0 or earlier[payee] < 0 or payer == payee:
            break  # no list asks for more than is owed
        earlier[payer] -= amount
        earlier[payee] += amount
        moments.append((tuple(earlier), since))
    for then, since in reversed(moments):
        listed, struck = transfers(then), set(made[since:])
        if len(struck) == len(made) - since and struck <= set(listed):
            break
    return [transfer for transfer in listed if transfer not in struck]


def transfers(totals: BySide) -> list[Transfer]:
    """The fewest, among up to 12 who owe or are owed.

    A group that sums to zero needs one transfer fewer than it has people, so the most such groups
    give the fewest.
    """
    owed, found = list(totals), []
    for group in _groups(totals):
        payees = [person for person in reversed(group) if owed[person] > 0]
        for payer in group:
            while owed[payer] < 0 and payees:
                amount = min(-owed[payer], owed[payee := payees[-1]])
                found.append(Transfer(payer, payee, amount))
                owed[payer] += amount
                owed[payee] -= amount
                if not owed[payee]:
                    payees.pop()
    return sorted(found, key=lambda transfer: -transfer.amount)


def _groups(totals: BySide) -> list[list[int]]:
    pairs: list[list[int]] = []  # two who cancel out are always best left together
    unpaired: dict[int, list[int]] = {}
    for person, total in enumerate(totals):
        if total and unpaired.get(-total):
            pairs.append([unpaired[-total].pop(0), person])
        elif total:
            unpaired.setdefault(total, []).append(person)
    pairs, people = sorted(pairs), sorted(chain(*unpaired.values()))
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
