"""What holds for the piles and the scope of any game with the Italian deck."""

from collections.abc import Sequence

from referee.rules.cards import DECK, Cards, require_distinct
from referee.rules.game import BySide
from referee.rules.problems import Impossible

MOST_SCOPE = 18  # of 36 plays, no two running can be scope


def with_the_rest(piles: Sequence[Cards]) -> tuple[Cards, ...]:
    """The given piles, then one more that holds every other card."""
    taken = [card for pile in piles for card in pile]
    require_distinct(pile=taken)
    return (*piles, tuple(card for card in DECK if card not in taken))


def require_possible_scope(scope: BySide) -> None:
    if sum(scope) > MOST_SCOPE:
        raise Impossible("too_many_scope", "scope", given=sum(scope), most=MOST_SCOPE)


def require_cards_for_scope(piles: Sequence[Cards], scope: BySide) -> None:
    for pile, made in zip(piles, scope, strict=True):
        if 2 * made > len(pile):
            raise Impossible("scope_exceed_pile", "scope", given=made, cards=len(pile))
