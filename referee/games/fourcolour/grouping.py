"""A hand's best split, told by where its cards were entered, so that a page draws each once."""

from collections import Counter
from itertools import pairwise
from typing import TypedDict

from referee.rules.fourcolour import Rules
from referee.rules.fourcolour.faces import Faces, in_order
from referee.rules.fourcolour.score import Hand, lay_out, require_possible


class Group(TypedDict):
    cards: Faces
    points: int
    winning: bool  # the winning card completes it


class Grouping(TypedDict):
    meld: list[Group]
    hand: list[Group]
    leftover: Faces


def grouped(hand: Hand, held: Faces, rules: Rules) -> Grouping:
    """`held` lacks the winning card, even where it was dealt. The points add up to the hand's."""
    require_possible(hand, len(hand.cards))
    layout = lay_out(hand, rules.soldier_pairs, rules)
    # Each meld shows what it adds, since a fourth lone General lifts the other three.
    running = [
        lay_out(Hand(hand.table[:count], ()), rules.soldier_pairs, rules).points
        for count in range(len(hand.table) + 1)
    ]
    table = [
        Group(cards=cards, points=after - before, winning=False)
        for cards, (before, after) in zip(hand.table, pairwise(running), strict=True)
    ]
    in_hand = [meld for meld in layout.melds if not meld.on_table]
    last = layout.points - running[-1] - sum(meld.points for meld in in_hand)
    taker = [meld._replace(points=last) for meld in layout.melds if meld.takes_winning]
    rest, groups = Counter(held), []
    for meld in in_hand + taker:
        wanted = Counter(meld.cards)
        if meld.takes_winning and hand.winning:
            wanted[hand.winning] -= 1
        cards = in_order((wanted & rest).elements())
        rest.subtract(cards)
        groups.append(Group(cards=cards, points=meld.points, winning=len(cards) < len(meld.cards)))
    return Grouping(meld=table, hand=groups, leftover=in_order(rest.elements()))
