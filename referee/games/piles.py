"""What the forms of the Italian games share: piles, and prizes that go to a side."""

from collections.abc import Callable
from typing import Any, ClassVar, TypeVar

from referee.forms import fields
from referee.forms.fields import FormData, Parsed, as_text
from referee.forms.scoring import ScoreQuestion
from referee.match.entries import Inputs
from referee.match.tally import Round, Tally
from referee.rules.cards import Cards
from referee.rules.piles import with_the_rest
from referee.rules.primiera import compare
from referee.rules.problems import Impossible, Unreadable, require_between
from referee.wording.problems import sentence
from referee.wording.reading import read_cards

Counted = TypeVar("Counted")


def side_or(*words: str) -> Callable[[str], int | str]:
    return fields.choice({"0": 0, "1": 1, "2": 2} | {word: word for word in words})


class PileScore(ScoreQuestion):
    """Scores from the pile of each side but the last, or from a short form called `counts`."""

    counted: ClassVar[tuple[str, ...]] = ("cards", "denari")  # any of them means the short form

    # The API and its addresses have defaults for these, but a page's form has none.
    asked: ClassVar[tuple[str, ...]] = ("side",)

    players = Parsed(fields.number(2, 4))
    side = Parsed(fields.number(0, 1), blank=0)  # of two sides, whose pile is given
    pile = Parsed(read_cards, blank=(), each=True, way="cards")
    empty = Parsed(fields.switch, way="cards")  # a side took no cards

    def __init__(
        self, values: FormData, tally: Tally | None = None, round: Round | None = None
    ) -> None:
        super().__init__(values, tally, round)
        if "no_defaults" in values or not (self.pile.typed or values.keys() & self.counted):
            for field in (self.fields[name] for name in self.asked if not values.get(name)):
                field.data = None

    @property
    def given(self) -> tuple[Cards, ...]:
        """Where there can be only one pile, a JSON list of single cards is that pile."""
        piles: tuple[Cards, ...] = self.pile.data or ((),)
        only_one = self.tally.sides == 2 if self.tally else 3 not in self.game.seats
        return (sum(piles, ()),) if only_one and all(len(pile) == 1 for pile in piles) else piles

    @property
    def sides(self) -> int:
        if self.tally:
            return self.tally.sides
        three = (self.players.data or self.sides_entered()) == 3
        return 3 if three and 3 in self.game.seats else 2

    def sides_entered(self) -> int:
        return len(self.given) + 1

    def way_of_the_input(self) -> str:
        if self.pile.typed:
            return "cards"
        if self.points.typed:
            return "points"
        if any(name in self.values for name in self.counted):
            return "counts"
        return next(iter(self.ways_to_score))

    @property
    def inputs(self) -> Inputs:
        if self.chosen_way != "cards":
            return super().inputs
        empty = {} if all(self.given) else {"empty": "true"}
        return {**super().inputs, "pile": list(map(as_text, self.given)), **empty}

    def still_to_come(self) -> str | None:
        """Each scopa has put two cards in its pile."""
        if self.chosen_way != "cards" or self.empty.data or "scope" not in self.fields:
            return None
        if self.sides == 2 and self.side.data is None:
            return None
        scope = self.from_the_first_side(self.fields["scope"].data or ())
        short = any(len(pile) < 2 * made for pile, made in zip(self.given, scope, strict=False))
        return sentence(Unreadable("missing", "pile")) if short else None

    def piles(self) -> tuple[Cards, ...]:
        # On a page, an empty pile means "not yet".
        if not (all(self.given) or self.empty.data) and (self.way.data or not self.pile.typed):
            raise Unreadable("missing", "pile")
        if len(self.given) != self.sides - 1:
            raise Impossible("pile_count", "pile", given=len(self.given), needed=self.sides - 1)
        return self.from_the_first_side(with_the_rest(self.given))

    def from_the_first_side(self, by_side: tuple[Counted, ...]) -> tuple[Counted, ...]:
        return by_side[::-1] if self.sides == 2 and self.side.needed else by_side

    @property
    def lacks_a_side(self) -> bool:
        return self.chosen_way == "cards" and any(self.given) and self.side.data is None

    def winner_of(self, prize: Parsed) -> int | None:
        if prize.name == "cards" and prize.data is None:
            raise Unreadable("missing", "cards", label="most_cards")
        if isinstance(prize.needed, str):
            return None
        return require_between(prize.data, prize.name, 0, self.sides - 1)

    def behind_the_sheet(self, piles: tuple[Cards, ...]) -> dict[str, Any]:
        best = compare(piles, self.rules.primiera_needs_all_suits)
        return {"primiera": best, "sizes": [len(pile) for pile in piles]}
