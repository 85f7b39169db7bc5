"""The primiera from each side's best cards: on its own, and inside a score form."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from referee.forms import fields
from referee.forms.fields import Parsed, as_text
from referee.forms.question import Answer, Question
from referee.games.piles import PileScore, side_or
from referee.rules.cards import SUITS, Card, Cards
from referee.rules.house import depends_on
from referee.rules.primiera import Primiera, compare, value
from referee.rules.problems import (
    Impossible,
    Problem,
    Unreadable,
    require_between,
    require_per_side,
)
from referee.rules.scopa import GAME
from referee.wording.language import N_, _
from referee.wording.reading import read_cards

HOUSE = {"primiera_needs_all_suits": N_("In the primiera a missing suit counts as zero")}

NONE = "0"  # as a rank: `0b` says that a side has no bastoni
_NONES = re.compile(rf"\b{NONE}[{SUITS}]\b", re.IGNORECASE | re.ASCII)


def read_places(text: str) -> Cards:
    """A side's cards, and the suits in which it has none."""
    text = fields.narrow(text)
    cards = read_cards(_NONES.sub(" ", text))
    nones = dict.fromkeys(Card(code.lower()) for code in _NONES.findall(text))
    for none in nones:
        if any(card.suit == none.suit for card in cards):
            raise Impossible("suit_is_not_missing", text=none)
    return (*cards, *nones)


class PrimieraQuestion(Question):
    game = GAME

    players = Parsed(fields.number(2, 3), blank=2)
    pile = Parsed(read_places, blank=(), each=True)
    all_suits = Parsed(fields.switch)  # a suit left out means "not yet", rather than "none"

    @property
    def sides(self) -> int:
        entered: int = max(len(self.pile.typed), self.players.data)
        return self.tally.sides if self.tally else min(entered, 4)

    @property
    def places(self) -> list[Cards]:
        given = [*self.pile.data, *[()] * (self.sides - len(self.pile.data))]
        return given if self.all_suits.data or not any(given) else list(map(_or_none, given))

    @property
    def boxes(self) -> list[tuple[Parsed, str]]:
        """Each side's field, and the text to show in it."""
        return [
            (self.pile, self.pile.part(side) if self.pile.problem else as_text(self.places[side]))
            for side in range(self.sides)
        ]

    def still_to_come(self) -> str | None:
        return _waiting_for(self.places, self.names)

    def answer(self) -> Answer:
        if not all(map(_filled, self.places)):
            raise Unreadable("missing", "pile")
        piles = list(map(_held, self.pile.data))
        require_between(len(piles), "pile", 1, self.sides)
        result = compare(piles, self.rules.primiera_needs_all_suits)
        return Answer(
            {"totals": result.totals, "winner": result.winner},
            _headline(result, self.names),
            [
                name + _(": ") + _arithmetic(best, total) + _(".")
                for name, best, total in zip(self.names, result.best, result.totals, strict=False)
            ],
            rule="primiera",
            depends_on=depends_on(
                self.rules, lambda rules: compare(piles, rules.primiera_needs_all_suits).winner
            ),
            # Only pointed out, since this question may be about part of a deal.
            detail=[f"7{suit}" for suit in SUITS if not any(f"7{suit}" in pile for pile in piles)],
        )


class PrimieraScore(PileScore):
    """A short form whose primiera is either given to a side or worked out."""

    primiera = Parsed(side_or("tie", "best"), way="counts")
    best_0 = Parsed(read_places, blank=(), way="counts")
    best_1 = Parsed(read_places, blank=(), way="counts")
    best_2 = Parsed(read_places, blank=(), way="counts")
    all_suits = Parsed(fields.switch, way="counts")  # as in PrimieraQuestion

    @property
    def works_it_out(self) -> bool:
        return self.chosen_way == "counts" and self.primiera.data == "best"

    @property
    def best_fields(self) -> list[Parsed]:
        return [self.best_0, self.best_1, self.best_2][: self.sides]

    @property
    def places(self) -> list[Cards]:
        given = (field.data for field in self.best_fields)
        return [cards if self.all_suits.data or not cards else _or_none(cards) for cards in given]

    @property
    def boxes(self) -> list[tuple[Parsed, str]]:
        return [
            (field, field.text if field.problem else as_text(cards))
            for field, cards in zip(self.best_fields, self.places, strict=True)
        ]

    @cached_property
    def worked_out(self) -> str | None:
        """Who wins and by what sums, which is known before the rest of the form is."""
        with suppress(Problem):
            if not self.problem and (best := self.best_cards()):
                totals = (_("a suit is missing") if n is None else str(n) for n in best.totals)
                return _headline(best, self.names) + _(": ") + " · ".join(totals)
        return None

    def still_to_come(self) -> str | None:
        waiting = _waiting_for(self.places, self.names) if self.works_it_out else None
        return waiting or super().still_to_come()

    def best_cards(self) -> Primiera | None:
        if not self.works_it_out:
            return None
        if self.best_2.data:
            require_per_side((0, 0, 0), "primiera", self.sides)
        if not all(map(_filled, self.places)):
            raise Unreadable("missing", "primiera")
        return compare(list(map(_held, self.places)), self.rules.primiera_needs_all_suits)

    def primiera_winner(self, best: Primiera | None) -> int | None:
        return best.winner if best else self.winner_of(self.primiera)


def _held(places: Cards) -> Cards:
    return tuple(card for card in places if card.rank != NONE)


def _filled(places: Cards) -> bool:
    return len({card.suit for card in places}) == len(SUITS)


def _or_none(places: Cards) -> Cards:
    said = {card.suit for card in places}
    return (*places, *(Card(NONE + suit) for suit in SUITS if suit not in said))


def _waiting_for(places: Sequence[Cards], names: list[str]) -> str | None:
    for name, cards in zip(names, places, strict=False):
        if not _filled(cards):
            return _("%(name)s: the best card of each suit, or none.", name=name)
    return None


def _headline(result: Primiera, names: list[str]) -> str:
    if result.winner is None:
        return _("Nobody wins the primiera")
    return _("Primiera to %(name)s", name=names[result.winner])


def _arithmetic(best: Cards, total: int | None) -> str:
    if total is None:
        return _("a suit is missing")
    return f"{' + '.join(str(value(card)) for card in best) or 0} = {total}"
