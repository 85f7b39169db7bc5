"""What each side's best cards say about the rest of its pile."""

from collections.abc import Iterable, Sequence
from operator import add, ge
from typing import TypeVar

from referee.rules.cards import DECK, Card
from referee.rules.game import BySide, leader
from referee.rules.primiera import Primiera, value
from referee.rules.problems import Impossible

Case = TypeVar("Case")


def holders(best: Primiera) -> dict[Card, list[int]]:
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
