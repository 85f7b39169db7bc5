"""The primiera: each side's best card in each suit, and what those say about its pile."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import add, ge
from typing import TypeVar

from referee.rules.cards import DECK, SUITS, Card, Cards, require_distinct
from referee.rules.game import BySide, leader
from referee.rules.problems import Impossible

VALUES = {"7": 21, "6": 18, "A": 16, "5": 15, "4": 14, "3": 13, "2": 12, "F": 10, "C": 10, "R": 10}

Case = TypeVar("Case")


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


def possible_holders(best: Primiera) -> dict[Card, list[int]]:
    """The sides that may hold each card: who named it, or else any with one as good in its suit."""
    found = {}
    for card in DECK:
        found[card] = [side for side, cards in enumerate(best.best) if card in cards] or [
            side
            for side, cards in enumerate(best.best)
            if any(top.suit == card.suit and value(top) >= value(card) for top in cards)
        ]
    if left := [card for card in DECK if not found[card]]:
        raise Impossible("card_with_nobody", "primiera", card=max(left, key=value))
    return found


def sums(choices: Iterable[Iterable[tuple[int, ...]]]) -> set[tuple[int, ...]]:
    """Every total that one choice from each group gives."""
    totals, *groups = map(set, choices)
    for group in groups:
        totals = {tuple(map(add, total, more)) for total in totals for more in group}
    return totals


def remaining(field: str, cases: Iterable[Case]) -> list[Case]:
    """The cases that an answer leaves. With none, that answer is at fault."""
    if left := list(cases):
        return left
    raise Impossible("best_cards_do_not_fit", field)


def require_sizes(sizes: Iterable[Sequence[int]], most_cards: int | None, scope: BySide) -> None:
    sizes = remaining("cards", (each for each in sizes if leader(each) == most_cards))
    needed = [2 * made for made in scope]
    remaining("scope", (each for each in sizes if all(map(ge, each, needed))))
