"""Scopa's forms and words."""

from itertools import islice
from typing import ClassVar

from referee.rules import scopa
from referee.rules.cards import read_cards
from referee.rules.game import BySide
from referee.rules.house import depends_on
from referee.rules.piles import require_cards_for_scope
from referee.rules.scopa import GAME, SHORTEST_NAPOLA, Categories, Play
from referee.web import fields
from referee.web.fields import Value
from referee.web.games import primiera
from referee.web.games.piles import PileScore, side_or
from referee.web.games.view import GameView
from referee.web.language import N_, _
from referee.web.questions import Answer, Question
from referee.web.wording.cards import either, name
from referee.web.wording.plays import HEADLINES

CAPTURES_IN_A_SENTENCE = 4

FAULTS = {
    "single_first": N_("A card of the same value is on the table, and comes before any sum."),
    "must_capture": N_("A card that can capture must do so."),
}


class CheckQuestion(Question):
    game = GAME

    play = Value(fields.one_card)
    table = Value(read_cards, blank=())
    take = Value(read_cards, blank=())
    last_play = Value(fields.switch, blank=False)

    def answer(self) -> Answer:
        play = Play(self.table.data, self.play.needed, self.take.data, self.last_play.data)
        reasons = scopa.faults(play, self.rules)
        kind = None if reasons else scopa.kind(play, self.rules)
        captures = list(scopa.captures(play, self.rules))
        lines = [self._arithmetic(play, "wrong_sum" in reasons)] if play.take else []
        lines += [_(FAULTS[code]) for code in reasons if code in FAULTS]
        if kind == "capture" and len(play.take) == len(play.table):
            lines.append(_("It clears the table, but here that is no scopa."))
        if not captures:
            lines.append(_("This card takes nothing."))
        elif reasons or len(captures) > 1:
            sums = [
                " + ".join(map(name, cards)) for cards in islice(captures, CAPTURES_IN_A_SENTENCE)
            ]
            if more := len(captures) - len(sums):
                sums.append(_("%(count)s more", count=more))
            lines.append(_("It can take %(cards)s.", cards=either(sums)))
        return Answer(
            {"legal": not reasons, "kind": kind, "reasons": reasons, "captures": captures},
            _("It has to capture") if reasons == ["must_capture"] else _(HEADLINES[kind]),
            lines,
            good=not reasons,
            rule="scopa" if kind == "scopa" else "capture",
            depends_on=depends_on(self.rules, lambda rules: not scopa.faults(play, rules)),
        )

    def _arithmetic(self, play: Play, wrong: bool) -> str:
        if play.sweeps(self.rules):
            return _("By house rule, an Asso takes the whole table.")
        cards = (play.card, *play.take) if self.rules.fifteen else play.take
        added = " + ".join(str(scopa.value(card)) for card in cards)
        added += f" = {scopa.total(cards)}" if len(cards) > 1 else ""
        needed = 15 if self.rules.fifteen else scopa.value(play.card)
        if wrong:
            return _("The cards make %(sum)s, not %(needed)s.", sum=added, needed=needed)
        return _("The cards make %(sum)s, as they must.", sum=added)


class ScopaScore(PileScore):
    game = GAME
    ways: ClassVar = {"counts": N_("Categories"), "cards": N_("By cards"), "points": N_("Totals")}

    scope = Value(fields.numbers(0, 99))
    cards = Value(side_or("tie"), way="counts")
    denari = Value(side_or("tie"), way="counts")
    settebello = Value(side_or(), way="counts")
    primiera = Value(side_or("tie"), way="counts")
    re_bello_to = Value(side_or(), way="counts")
    napola_to = Value(side_or("nobody"), blank="nobody", way="counts")
    napola_length = Value(fields.number(SHORTEST_NAPOLA, 10), blank=SHORTEST_NAPOLA, way="counts")

    def sides_entered(self) -> int:
        return super().sides_entered() if self.pile.typed else len(self.scope.data or ())

    def can_be_dealt(self, points: BySide) -> bool:
        return scopa.can_be_dealt(points, self.rules)

    def worked_out(self, way: str) -> Answer:
        scope = self.per_side(self.scope)
        if way == "counts":
            won = self._categories()
            scopa.require_consistent(won, self.rules)
            return self.scored(scopa.score(won, scope, self.rules))
        piles = self.piles()
        require_cards_for_scope(piles, scope)
        sheet = scopa.score(scopa.categories(piles, self.rules), scope, self.rules)
        return self.scored(sheet, self.behind_the_sheet(piles))

    def _categories(self) -> Categories:
        return Categories(
            cards=self.winner_of(self.cards),
            denari=self.winner_of(self.denari),
            settebello=self.winner_of(self.settebello),
            primiera=self.winner_of(self.primiera),
            re_bello=self.winner_of(self.re_bello_to) if self.rules.re_bello else None,
            napola=self.winner_of(self.napola_to),
            napola_length=self.napola_length.data,
        )


VIEW = GameView(
    game=GAME,
    title=N_("Scopa"),
    blurb=N_("And Scopone"),
    emblem=("7b", "7c", "7d"),
    score=ScopaScore,
    questions={"check": CheckQuestion, "primiera": primiera.PrimieraQuestion},
    pages={"check": N_("Check a play"), "score": N_("Score a deal"), "primiera": N_("Primiera")},
    house={
        "napola": N_("Napola: Asso, 2 and 3 of denari score 3, and each next in order 1 more"),
        "re_bello": N_("Re bello: the Re of denari scores 1"),
        "ace_takes_all": N_("An Asso takes the whole table, unless another Asso is on it"),
        "fifteen": N_("Scopa a 15: the card played and those taken must make 15"),
        "last_play_scopa": N_("The last play can be a scopa"),
        **primiera.HOUSE,
    },
    lines={
        "scope": N_("Scope"),
        "cards": N_("Most cards"),
        "denari": N_("Denari"),
        "settebello": N_("Settebello"),
        "primiera": N_("Primiera"),
        "re_bello": N_("Re bello"),
        "napola": N_("Napola"),
    },
    targets=(11, 16, 21),
    feats={"scope": 1},
)
