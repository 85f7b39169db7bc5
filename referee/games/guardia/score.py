"""Scoring a Guardia deal from a pile, from counts, or from the two totals."""

from dataclasses import replace
from typing import ClassVar

from referee.forms import fields
from referee.forms.fields import Parsed
from referee.forms.question import Answer
from referee.games.guardia.marks import GuardiaMarks
from referee.games.piles import side_or
from referee.games.primiera import PrimieraScore
from referee.rules.game import BySide
from referee.rules.guardia import GAME, marks, score
from referee.rules.guardia.score import HONOUR_FIELDS
from referee.rules.primiera import Primiera
from referee.wording.language import N_


class GuardiaScore(PrimieraScore):
    game = GAME
    marked = ("scope", "accusi")
    worth: ClassVar = {"scope": score.SCOPA, "accusi": score.ACCUSO}
    ways_to_score: ClassVar = {
        "cards": N_("By cards"),
        "counts": N_("By counts"),
        "points": N_("Totals"),
    }

    scope = Parsed(fields.numbers(0, 99))
    accusi = Parsed(fields.numbers(0, 99))
    denari = Parsed(fields.number(0, 10), way="counts")
    aces = Parsed(fields.number(0, 4), way="counts")
    kings = Parsed(fields.number(0, 4), way="counts")
    knights = Parsed(fields.number(0, 4), way="counts")
    knaves = Parsed(fields.number(0, 4), way="counts")
    cards = Parsed(side_or("tie"), way="counts")
    settebello = Parsed(side_or(), way="counts")

    def can_be_dealt(self, points: BySide) -> bool:
        return score.can_be_dealt(points)

    def score_by(self, way: str) -> Answer:
        scope, accusi = self.per_side(self.scope), self.per_side(self.accusi)
        if self.tally:
            noted = GuardiaMarks.standing(self.tally, self.round.events if self.round else None)
            marks.require_possible(replace(noted, accusi=accusi), "accusi")
        piles = self.piles() if way == "cards" else ()
        best = self.best_cards()
        counts = score.count(piles, self.rules) if piles else self._counts(best)
        score.require_consistent(counts, self.rules, scope, accusi, piles, best)
        detail = self.behind_the_sheet(piles) if piles else {"primiera": best}
        honours = {
            field: [score.HONOURS[rank] * held for held in counts.honours[rank]]
            for rank, field in HONOUR_FIELDS.items()
        }
        return self.scored(score.score(counts, scope, accusi), detail | {"honours": honours})

    def _counts(self, best: Primiera | None) -> score.Counts:
        return score.Counts(
            denari=self._shared(self.denari, 10),
            honours={
                rank: self._shared(self.fields[name], 4) for rank, name in HONOUR_FIELDS.items()
            },
            most_cards=self.winner_of(self.cards),
            settebello=self.winner_of(self.settebello),
            primiera=self.primiera_winner(best),
        )

    def _shared(self, counted: Parsed, in_the_deck: int) -> BySide:
        return self.from_the_first_side((counted.needed, in_the_deck - counted.needed))
