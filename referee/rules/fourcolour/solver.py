"""The best split of a hand: fewest cards left over, then most points.

No meld crosses these nine families: each colour's General, Advisor and Elephant; each colour's
Chariot, Horse and Cannon; and the Soldiers. Each is searched alone, and has so few possible
holdings (1,625 in all) that the answers are kept.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from referee.rules.fourcolour import Rules
from referee.rules.fourcolour.faces import COLOURS, COPIES, FACES, PLACE, Face, Faces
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


_NOTHING = Split(0, 0, (), ())


class _Melds:
    """One table's melds, ready for the search. Tables with the same rules share one."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.all = rules, melds(rules)
        sized = [(meld, sum(_ONE[card] for card in meld.cards)) for meld in self.all.values()]
        self._with = {face: [each for each in sized if face in each[0].cards] for face in FACES}

    def taking(self, held: int, face: Face) -> list[tuple[Meld, int]]:
        """Each meld with this face that the holding can make, and what would remain."""
        return [
            (meld, held - cards)
            for meld, cards in self._with[face]
            if (held + _NO_BORROW - cards) & _NO_BORROW == _NO_BORROW
        ]

    def doubles(self, found: Iterable[Meld], with_a_four: bool = False) -> bool:
        """It decides between splits that are otherwise equal."""
        return self.rules.four_doubles and (with_a_four or any(meld.is_four for meld in found))


_melds_of = lru_cache(maxsize=32)(_Melds)


def best_split(
    hand: Iterable[Face], winning: Face | None, rules: Rules, lone_general_worth: int = 1
) -> tuple[Split, Meld | None]:
    """The split of the hand, and apart from it the meld that takes the winning card."""
    table = _melds_of(rules)
    held = sum(_ONE[face] for face in hand)
    whole, taker = _NOTHING, None
    for family in _FAMILIES:
        if winning and _ONE[winning] & family:
            part, taker = _with_winning(held & family, winning, table, lone_general_worth)
            whole = _joined(whole, part)
        elif held & family:
            whole = _joined(whole, _in_hand(held & family, table))
    return whole, taker


def _with_winning(
    held: int, winning: Face, table: _Melds, lone_general_worth: int
) -> tuple[Split, Meld | None]:
    free, locked = _unlocked(held, table)
    options: list[tuple[Meld, Split]] = [
        (meld, _joined(_best(without, table), locked))
        for meld, without in table.taking(free + _ONE[winning], winning)
    ]
    if _copies(held - free, winning) == COPIES - 1:  # it may make a locked three a four
        options.append((table.all[(winning,) * COPIES], _in_hand(held - 3 * _ONE[winning], table)))
    best, taker = _leaving(_in_hand(held, table), winning), None
    top = best.matched, best.points, table.doubles(best.melds)
    for meld, rest in options:
        fourth = meld.kind == "general" and lone_general_worth > meld.on_table
        worth = lone_general_worth if fourth else meld.on_table
        matched, points = rest.matched + len(meld.cards), rest.points + worth
        if (rank := (matched, points, table.doubles(rest.melds, meld.is_four or fourth))) > top:
            best, taker, top = Split(matched, points, rest.melds, rest.leftover), meld, rank
    return best, taker


def _in_hand(held: int, table: _Melds) -> Split:
    free, locked = _unlocked(held, table)
    return _joined(_best(free, table), locked) if locked.matched else _best(free, table)


def _unlocked(held: int, table: _Melds) -> tuple[int, Split]:
    """What is free to be split, and the threes and fours that a house rule keeps together."""
    locked = _NOTHING
    for face in FACES if table.rules.triples_locked else ():
        if (copies := _copies(held, face)) >= COPIES - 1:
            together = table.all.get((face,) * copies)
            found = (together,) if together else (table.all[face,],) * copies  # lone Generals
            locked = _joined(locked, Split(copies, sum(meld.in_hand for meld in found), found, ()))
            held -= copies * _ONE[face]
    return held, locked


@lru_cache(maxsize=8192)
def _best(held: int, table: _Melds) -> Split:
    if not held:
        return _NOTHING
    face = FACES[(held.bit_length() - 1) // 4]  # it goes in some meld, or is left over
    best = _leaving(_best(held - _ONE[face], table), face)
    for meld, without in table.taking(held, face):
        rest = _best(without, table)
        matched, points = rest.matched + len(meld.cards), rest.points + meld.in_hand
        found = (*rest.melds, meld)
        if (matched, points) > best[:2] or (
            (matched, points) == best[:2] and table.doubles(found) > table.doubles(best.melds)
        ):
            best = Split(matched, points, found, rest.leftover)
    return best


def _copies(held: int, face: Face) -> int:
    return held // _ONE[face] % 8


def _leaving(split: Split, face: Face) -> Split:
    return Split(split.matched, split.points, split.melds, (*split.leftover, face))


def _joined(one: Split, other: Split) -> Split:
    return Split(one[0] + other[0], one[1] + other[1], one[2] + other[2], one[3] + other[3])
