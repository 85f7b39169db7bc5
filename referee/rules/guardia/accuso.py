"""Judging an accuso: two cards from hand with the ranks of the guard cards."""

from dataclasses import dataclass

from referee.rules.cards import Cards, require_distinct
from referee.rules.guardia import Rules
from referee.rules.problems import require_count


@dataclass(frozen=True)
class Accuso:
    guard: Cards
    cards: Cards
    used: Cards = ()
    suit: str | None = None


def faults(accuso: Accuso, rules: Rules) -> dict[str, Cards]:
    """Each refusal code, with the shown cards it is about."""
    require_count("guard", accuso.guard, 2)
    require_distinct(guard=accuso.guard, cards=accuso.cards)
    require_distinct(guard=accuso.guard, used=accuso.used)
    require_count("cards", accuso.cards, 2)
    return faults_of_the_cards(accuso, rules)


def faults_of_the_cards(accuso: Accuso, rules: Rules) -> dict[str, Cards]:
    """Here `guard` only lends its ranks, so it may be any two cards that have them."""
    found = {}
    if sorted(card.rank for card in accuso.cards) != sorted(card.rank for card in accuso.guard):
        found["wrong_ranks"] = accuso.cards
    if again := tuple(card for card in accuso.cards if card in accuso.used):
        found["already_used"] = again
    if rules.accuso_own_suits and accuso.suit not in (None, *(card.suit for card in accuso.cards)):
        found["suit_not_held"] = accuso.cards
    return found
