"""Settling a match of payments."""

from typing import NamedTuple

from referee.rules.game import BySide


class Transfer(NamedTuple):
    payer: int
    payee: int
    amount: int


def transfers(totals: BySide) -> list[Transfer]:
    """Two who cancel out settle between them, which among five or fewer gives the fewest."""
    owed, found = list(totals), []
    while any(owed):
        pairs = [
            (a, b) for a, debt in enumerate(owed) for b, due in enumerate(owed) if debt < 0 < due
        ]
        payer, payee = max(
            pairs, key=lambda p: (owed[p[0]] == -owed[p[1]], owed[p[1]] - owed[p[0]])
        )
        found.append(Transfer(payer, payee, amount := min(-owed[payer], owed[payee])))
        owed[payer] += amount
        owed[payee] -= amount
    return found
