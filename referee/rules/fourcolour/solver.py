"""The best split of a hand: fewest cards left over, then most points.

No meld crosses these nine families: each colour's General, Advisor and Elephant; each colour's
Chariot, Horse and Cannon; and the Soldiers. Each is searched alone, and has so few possible
holdings (1,625 in all) that every answer is kept.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from referee.rules.fourcolour.faces import COLOURS, FACES, PLACE, Face, Faces
from referee.rules.fourcolour.melds import Meld, melds

# A holding is one integer with four bits for each face: three count its copies, and the fourth
# shows whether a subtraction had to borrow.
_ONE = {face: 1 << 4 * place for face, place in PLACE.items()}
_NO_BORROW = 8 * sum(_ONE.values())
_FAMILIES = [
    15 * sum(_ONE[Face(colour + piece)] for colour in colours for piece in pieces)
    for colours, pieces in [*((c, p) for c in COLOURS for p in ("KAE", "RHC")), (COLOURS, "S")]
]


class Split(NamedTuple):
    matched: int
    points: int
    melds: tuple[Meld, ...]
    leftover: Faces


def best_split(
    hand: Iterable[Face], winning: Face | None, soldier_pairs: bool, lone_general_worth: int = 1
) -> tuple[Split, Meld | None]:
    """The split of the hand, and apart from it the meld that takes the winning card."""
    held = sum(_ONE[face] for face in hand)
    matched, points, taker = 0, 0, None
    found: tuple[Meld, ...] = ()
    leftover: Faces = ()
    for family in _FAMILIES:
        if winning and _ONE[winning] & family:
            part, taker = _with_winning(held & family, winning, soldier_pairs, lone_general_worth)
        else:
            part = _best(held & family, soldier_pairs)
        matched, points = matched + part.matched, points + part.points
        found, leftover = found + part.melds, leftover + part.leftover
    return Split(matched, points, found, leftover), taker


def _with_winning(
    held: int, winning: Face, soldier_pairs: bool, lone_general_worth: int
) -> tuple[Split, Meld | None]:
    rest = _best(held, soldier_pairs)
    best, taker = rest._replace(leftover=(*rest.leftover, winning)), None
    for meld, without in _taking(held + _ONE[winning], winning, soldier_pairs):
        rest = _best(without, soldier_pairs)
        worth = lone_general_worth if meld.kind == "general" else meld.on_table
        rank = rest.matched + len(meld.cards), rest.points + worth
        if rank > best[:2]:
            best, taker = Split(*rank, rest.melds, rest.leftover), meld
    return best, taker


@cache
def _best(held: int, soldier_pairs: bool) -> Split:
    if not held:
        return Split(0, 0, (), ())
    face = FACES[(held.bit_length() - 1) // 4]  # it goes in some meld, or is left over
    rest = _best(held - _ONE[face], soldier_pairs)
    best = Split(rest.matched, rest.points, rest.melds, (*rest.leftover, face))
    for meld, without in _taking(held, face, soldier_pairs):
        rest = _best(without, soldier_pairs)
        rank = rest.matched + len(meld.cards), rest.points + meld.in_hand
        if rank > best[:2]:
            best = Split(*rank, (*rest.melds, meld), rest.leftover)
    return best


def _taking(held: int, face: Face, soldier_pairs: bool) -> list[tuple[Meld, int]]:
    """Each meld with this face that the holding can make, and what would remain."""
    return [
        (meld, held - cards)
        for meld, cards in _melds_with(face, soldier_pairs)
        if (held + _NO_BORROW - cards) & _NO_BORROW == _NO_BORROW
    ]


@cache
def _melds_with(face: Face, soldier_pairs: bool) -> list[tuple[Meld, int]]:
    return [
        (meld, sum(_ONE[card] for card in meld.cards))
        for meld in melds(soldier_pairs).values()
        if face in meld.cards
    ]
