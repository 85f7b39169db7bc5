"""The primiera: each side's best card in each suit."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.rules.cards import SUITS, Card, Cards, require_distinct
from referee.rules.game import leader

VALUES = {"7": 21, "6": 18, "A": 16, "5": 15, "4": 14, "3": 13, "2": 12, "F": 10, "C": 10, "R": 10}


@dataclass(frozen=True)
class Primiera:
    best: tuple[Cards, ...]
    totals: tuple[int | None, ...]
    winner: int | None


def compare(piles: Sequence[Cards], needs_all_suits: bool) -> Primiera:
    require_distinct(pile=(card for pile in piles for card in pile))
    best = tuple(_best_of_each_suit(pile) for pile in piles)
    totals = tuple(
        None if needs_all_suits and len(cards) < len(SUITS) else sum(map(value, cards))
        for cards in best
    )
    return Primiera(best, totals, leader(totals))


def value(card: Card) -> int:
    return VALUES[card.rank]


def _best_of_each_suit(pile: Cards) -> Cards:
    suits = ([card for card in pile if card.suit == suit] for suit in SUITS)
    return tuple(max(cards, key=value) for cards in suits if cards)
