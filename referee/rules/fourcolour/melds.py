"""Every meld, with its call and what it is worth."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from referee.rules.fourcolour import Rules
from referee.rules.fourcolour.faces import COLOURS, FACES, Face, Faces


@dataclass(frozen=True)
class Meld:
    cards: Faces
    kind: str
    call: str
    on_table: int
    in_hand: int

    @property
    def is_four(self) -> bool:
        return self.call == "gan"


@lru_cache(maxsize=64)
def melds(rules: Rules) -> dict[Faces, Meld]:
    """By their cards in order."""
    return {
        meld.cards: meld
        for meld in _every_meld(rules)
        if rules.soldier_pairs or (meld.kind, meld.cards[0].piece) != ("pair", "S")
    }


def _every_meld(rules: Rules) -> Iterator[Meld]:
    def anywhere(cards: Iterable[Face], kind: str, points: int) -> Meld:
        return Meld(tuple(cards), kind, "chi", points, points)

    for face in FACES:
        if face.piece == "K":
            yield Meld((face,), "general", "chi", 1, 1)
            on_table, in_hand = (6, 8) if rules.four_generals_as_others else (8, 6)
            yield Meld((face,) * 4, "four_generals", "gan", on_table, in_hand)
        else:
            yield Meld((face,) * 2, "pair", "chi", 0, 0)
            yield Meld((face,) * 3, "three", "pong", 1, 3)
            yield Meld((face,) * 4, "four", "gan", 6, 8)
    for colour in COLOURS:
        yield anywhere((Face(colour + piece) for piece in "KAE"), "court", rules.command_points)
        yield anywhere((Face(colour + piece) for piece in "RHC"), "army", rules.field_points)
    soldiers = tuple(Face(colour + "S") for colour in COLOURS)
    for three in combinations(soldiers, 3):
        yield anywhere(three, "three_soldiers", rules.three_soldiers_points)
    yield anywhere(soldiers, "four_soldiers", rules.four_soldiers_points)
