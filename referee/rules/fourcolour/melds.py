"""Every meld, with its call and what it is worth."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations

from referee.rules.fourcolour.faces import COLOURS, FACES, Face, Faces


@dataclass(frozen=True)
class Meld:
    cards: Faces
    kind: str
    call: str
    on_table: int
    in_hand: int


@cache
def melds(soldier_pairs: bool) -> dict[Faces, Meld]:
    """By their cards in order."""
    return {
        meld.cards: meld
        for meld in _every_meld()
        if soldier_pairs or (meld.kind, meld.cards[0].piece) != ("pair", "S")
    }


def _every_meld() -> Iterator[Meld]:
    for face in FACES:
        if face.piece == "K":
            yield Meld((face,), "general", "chi", 1, 1)
            yield Meld((face,) * 4, "four_generals", "gan", 8, 6)
        else:
            yield Meld((face,) * 2, "pair", "chi", 0, 0)
            yield Meld((face,) * 3, "three", "pong", 1, 3)
            yield Meld((face,) * 4, "four", "gan", 6, 8)
    for colour in COLOURS:
        yield Meld(tuple(Face(colour + piece) for piece in "KAE"), "court", "chi", 2, 2)
        yield Meld(tuple(Face(colour + piece) for piece in "RHC"), "army", "chi", 1, 1)
    soldiers = tuple(Face(colour + "S") for colour in COLOURS)
    for three in combinations(soldiers, 3):
        yield Meld(three, "three_soldiers", "chi", 3, 3)
    yield Meld(soldiers, "four_soldiers", "chi", 5, 5)
