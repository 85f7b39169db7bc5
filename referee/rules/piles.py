"""What holds for the piles and the scope of any game with the Italian deck."""

from collections.abc import Iterable, Sequence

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


def require_room_for_scope(fewest: Iterable[BySide], most_cards: int | None, scope: BySide) -> None:
    """For piles known only by the fewest cards that each holds, in any one of several cases."""
    for held in fewest:
        sizes = [max(cards, 2 * made) for cards, made in zip(held, scope, strict=True)]
        if most_cards is None:
            level = max(*sizes, len(DECK) // 3 + 1)  # two level piles must top a third
            needed = 2 * level + sum(sorted(sizes)[:-2])
        else:
            largest = sizes.pop(most_cards)
            needed = max(largest, max(sizes) + 1) + sum(sizes)
        if needed <= len(DECK):
            return
    raise Impossible("no_room_for_scope", "scope")
