"""Scoring a deal from its categories, its piles or its totals."""

from typing import ClassVar

from referee.forms import fields
from referee.forms.fields import Parsed
from referee.forms.question import Answer
from referee.games.piles import side_or
from referee.games.primiera import PrimieraScore
from referee.rules import scopa
from referee.rules.game import BySide
from referee.rules.primiera import Primiera
from referee.rules.scopa import GAME, SHORTEST_NAPOLA, Categories
from referee.wording.language import N_


class ScopaScore(PrimieraScore):
    game = GAME
    marked = ("scope",)
    ways_to_score: ClassVar = {
        "counts": N_("Categories"),
        "cards": N_("By cards"),
        "points": N_("Totals"),
    }

    scope = Parsed(fields.numbers(0, 99))
    cards = Parsed(side_or("tie"), way="counts")
    denari = Parsed(side_or("tie"), way="counts")
    settebello = Parsed(side_or(), way="counts")
    re_bello_to = Parsed(side_or(), way="counts")
    napola_to = Parsed(side_or("nobody"), blank="nobody", way="counts")
    napola_length = Parsed(fields.number(SHORTEST_NAPOLA, 10), blank=SHORTEST_NAPOLA, way="counts")

    def sides_entered(self) -> int:
        if self.pile.typed:
            return super().sides_entered()
        return 3 if self.best_2.data else len(self.scope.data or ())

    def can_be_dealt(self, points: BySide) -> bool:
        return scopa.can_be_dealt(points, self.rules)

    def score_by(self, way: str) -> Answer:
        scope = self.per_side(self.scope)
        piles = self.piles() if way == "cards" else ()
        best = self.best_cards()
        won = scopa.categories(piles, self.rules) if piles else self._categories(best)
        scopa.require_consistent(won, self.rules, scope, piles, best)
        sheet = scopa.score(won, scope, self.rules)
        return self.scored(sheet, self.behind_the_sheet(piles) if piles else {"primiera": best})

    def _categories(self, best: Primiera | None) -> Categories:
        return Categories(
            cards=self.winner_of(self.cards),
            denari=self.winner_of(self.denari),
            settebello=self.winner_of(self.settebello),
            primiera=self.primiera_winner(best),
            re_bello=self.winner_of(self.re_bello_to) if self.rules.re_bello else None,
            napola=self.winner_of(self.napola_to),
            napola_length=self.napola_length.data,
        )
