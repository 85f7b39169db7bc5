"""Scoring a Guardia deal from a pile, from counts, or from the two totals."""

from typing import Any, ClassVar

from referee.rules.cards import read_cards
from referee.rules.game import BySide
from referee.rules.guardia import GAME, score
from referee.rules.piles import require_cards_for_scope
from referee.rules.primiera import Primiera, compare
from referee.rules.problems import Unreadable
from referee.web import fields
from referee.web.fields import Value
from referee.web.games.piles import PileScore, side_or
from referee.web.language import N_
from referee.web.questions import Answer

HONOUR_FIELDS = {"A": "aces", "R": "kings", "C": "knights", "F": "knaves"}


class GuardiaScore(PileScore):
    game = GAME
    ways: ClassVar = {"cards": N_("By cards"), "counts": N_("By counts"), "points": N_("Totals")}

    scope = Value(fields.numbers(0, 99))
    accusi = Value(fields.numbers(0, 99))
    denari = Value(fields.number(0, 10), way="counts")
    aces = Value(fields.number(0, 4), way="counts")
    kings = Value(fields.number(0, 4), way="counts")
    knights = Value(fields.number(0, 4), way="counts")
    knaves = Value(fields.number(0, 4), way="counts")
    cards = Value(side_or("tie"), way="counts")
    settebello = Value(side_or(), way="counts")
    primiera = Value(side_or("tie", "best"), way="counts")
    best_0 = Value(read_cards, blank=(), way="counts")
    best_1 = Value(read_cards, blank=(), way="counts")

    def can_be_dealt(self, points: BySide) -> bool:
        return score.can_be_dealt(points)

    def worked_out(self, way: str) -> Answer:
        scope, accusi = self.per_side(self.scope), self.per_side(self.accusi)
        if way == "cards":
            piles = self.piles()
            counts = score.count(piles, self.rules)
            sheet = score.score(counts, scope, accusi)
            require_cards_for_scope(piles, scope)
            return self.scored(sheet, self.behind_the_sheet(piles) | _honours(counts))
        best = self._best_cards()
        counts = self._counts(best)
        score.require_consistent(counts, self.rules)
        sheet = score.score(counts, scope, accusi)
        return self.scored(sheet, {"primiera": best} | _honours(counts))

    def _best_cards(self) -> Primiera | None:
        if self.primiera.data != "best":
            return None
        if not (self.best_0.data and self.best_1.data):
            raise Unreadable("missing", "primiera")
        return compare((self.best_0.data, self.best_1.data), self.rules.primiera_needs_all_suits)

    def _counts(self, best: Primiera | None) -> score.Counts:
        return score.Counts(
            denari=self._shared(self.denari, 10),
            honours={
                rank: self._shared(self.fields[name], 4) for rank, name in HONOUR_FIELDS.items()
            },
            most_cards=self.winner_of(self.cards),
            settebello=self.winner_of(self.settebello),
            primiera=best.winner if best else self.winner_of(self.primiera),
        )

    def _shared(self, counted: Value, in_the_deck: int) -> BySide:
        return self.from_the_first_side((counted.needed, in_the_deck - counted.needed))


def _honours(counts: score.Counts) -> dict[str, Any]:
    """The Briscola half, rank by rank."""
    worth = {
        field: [score.HONOURS[rank] * held for held in counts.honours[rank]]
        for rank, field in HONOUR_FIELDS.items()
    }
    return {"honours": worth}
