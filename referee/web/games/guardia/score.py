"""Scoring a Guardia deal from a pile, from counts, or from the two totals."""

from typing import Any, ClassVar

from referee.rules.cards import Cards, read_cards, with_the_rest
from referee.rules.game import BySide
from referee.rules.guardia import GAME, score
from referee.rules.primiera import Primiera, compare
from referee.rules.problems import Unreadable
from referee.web import fields
from referee.web.fields import Value
from referee.web.language import N_, _
from referee.web.questions import Answer, ScoreQuestion

HONOUR_FIELDS = {"A": "aces", "R": "kings", "C": "knights", "F": "knaves"}
SIDES = {"0": 0, "1": 1}


class GuardiaScore(ScoreQuestion):
    game = GAME
    ways: ClassVar = {"cards": N_("By cards"), "counts": N_("By counts"), "points": N_("Totals")}

    side = Value(fields.choice(SIDES), blank=0)  # whose pile was tapped or counted
    scope = Value(fields.numbers(0, 99))
    accusi = Value(fields.numbers(0, 99))
    pile = Value(read_cards, blank=())
    denari = Value(fields.number(0, 10))
    aces = Value(fields.number(0, 4))
    kings = Value(fields.number(0, 4))
    knights = Value(fields.number(0, 4))
    knaves = Value(fields.number(0, 4))
    cards = Value(fields.choice(SIDES | {"tie": "tie"}))
    settebello = Value(fields.choice(SIDES))
    primiera = Value(fields.choice(SIDES | {"tie": "tie", "best": "best"}))
    best_0 = Value(read_cards, blank=())
    best_1 = Value(read_cards, blank=())

    def way_of_the_input(self) -> str:
        if self.pile.typed:
            return "cards"
        return "points" if self.points.typed else "counts" if self.denari.typed else "cards"

    def as_typed(self) -> Answer:
        answer = super().as_typed()
        if not score.can_be_dealt(self.points.data):
            answer.data["warning"] = "unusual_total"
            answer.lines.append(
                _(
                    "No deal hands out %(total)s points in all. Count again, or save it as it is.",
                    total=sum(self.points.data),
                )
            )
        return answer

    def worked_out(self, way: str) -> Answer:
        scope, accusi = self.per_side(self.scope), self.per_side(self.accusi)
        if way == "cards":
            piles = self._piles()
            counts = score.count(piles, self.rules)
            sheet = score.score(counts, scope, accusi)
            score.require_cards_for_scope(piles, scope)
            sizes = [len(pile) for pile in piles]
            detail = {"primiera": self._primiera(piles), "sizes": sizes}
            return self.scored(sheet, detail | _honours(counts))
        best = self._best_cards()
        counts = self._counts(best)
        score.require_consistent(counts, self.rules)
        sheet = score.score(counts, scope, accusi)
        return self.scored(sheet, {"primiera": best} | _honours(counts))

    def _piles(self) -> tuple[Cards, ...]:
        # A page that has just opened has an empty pile too, but there it means "not yet".
        if not self.pile.data and (self.way.data or not self.pile.typed):
            raise Unreadable("missing", "pile")
        piles = with_the_rest([self.pile.data])
        return piles[::-1] if self.side.data else piles

    def _primiera(self, piles: tuple[Cards, ...]) -> Primiera:
        return compare(piles, self.rules.primiera_needs_all_suits)

    def _best_cards(self) -> Primiera | None:
        if self.primiera.data != "best":
            return None
        if not (self.best_0.data and self.best_1.data):
            raise Unreadable("missing", "primiera")
        return self._primiera((self.best_0.data, self.best_1.data))

    def _counts(self, best: Primiera | None) -> score.Counts:
        return score.Counts(
            denari=self._shared(self.denari, 10),
            honours={
                rank: self._shared(self.fields[name], 4) for rank, name in HONOUR_FIELDS.items()
            },
            most_cards=_winner(self.cards),
            settebello=_winner(self.settebello),
            primiera=best.winner if best else _winner(self.primiera),
        )

    def _shared(self, counted: Value, in_the_deck: int) -> BySide:
        both = (counted.needed, in_the_deck - counted.needed)
        return both[::-1] if self.side.data else both


def _honours(counts: score.Counts) -> dict[str, Any]:
    """The Briscola half, rank by rank."""
    worth = {
        field: [score.HONOURS[rank] * held for held in counts.honours[rank]]
        for rank, field in HONOUR_FIELDS.items()
    }
    return {"honours": worth}


def _winner(prize: Value) -> int | None:
    return None if prize.needed == "tie" else int(prize.data)
