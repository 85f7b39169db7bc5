"""Scopa's forms and words."""

from dataclasses import dataclass, replace
from typing import ClassVar

from referee.forms import fields
from referee.forms.fields import Parsed
from referee.forms.marking import MarkForm, read_counts, read_side
from referee.forms.question import Answer
from referee.games.piles import side_or
from referee.games.plays import PlayQuestion, headline_of, unless_last
from referee.games.primiera import HOUSE, PrimieraQuestion, PrimieraScore
from referee.games.view import GameView
from referee.match.entries import Inputs
from referee.match.tally import Tally
from referee.rules import scopa
from referee.rules.cards import DECK, RANKS, Card, Cards, require_distinct
from referee.rules.game import BySide
from referee.rules.house import depends_on
from referee.rules.marking import counted
from referee.rules.piles import require_possible_scope
from referee.rules.primiera import VALUES, Primiera
from referee.rules.problems import Unreadable
from referee.rules.scopa import GAME, SHORTEST_NAPOLA, Categories, Play
from referee.wording.cards import either, name, rank_name, subject
from referee.wording.language import N_, _, ngettext

CAPTURES_IN_A_SENTENCE = 4

FAULTS = {
    "wrong_sum": N_("The cards make %(sum)s, not %(needed)s."),
    "single_first": N_("A card of the same value is on the table, and comes before any sum."),
    "must_capture": N_("A card that can capture must do so."),
}


@dataclass(frozen=True)
class Marks:
    scope: BySide


class ScopaMarks(MarkForm):
    game = GAME
    public = ("scope",)
    counts: ClassVar = {"scopa": "scope"}
    steps: ClassVar = {"scopa": N_("%(name)s’s scopa"), "scope": N_("the count of scope")}

    scopa = Parsed(read_side)
    scope = Parsed(read_counts)

    @classmethod
    def at_the_deal(cls, tally: Tally) -> Marks:
        return Marks((0,) * tally.sides)

    @staticmethod
    def apply_mark(marks: Marks, mark: Inputs) -> Marks:
        return Marks(counted(marks.scope, mark.get("scope"), mark.get("scopa")))

    def require_possible(self, after: Marks) -> None:
        require_possible_scope(after.scope)


class CheckQuestion(PlayQuestion):
    game = GAME

    last_play = Parsed(fields.switch, blank=False)

    def takers(self) -> Cards:
        return tuple(self._first_captures())

    def _first_captures(self) -> dict[Card, Play]:
        table, last = self.table.data, self.last_play.data
        plays = (Play(table, card, (), last) for card in DECK if card not in table)
        return {
            play.card: replace(play, take=take)
            for play in plays
            if (take := next(scopa.captures(play, self.rules), ()))
        }

    def _options(self) -> Answer:
        require_distinct(table=self.table.data)
        kinds = {c.rank: scopa.kind(play, self.rules) for c, play in self._first_captures().items()}
        ranks = either(rank_name(rank) for rank in RANKS if rank in kinds)
        lines = [_("For a capture: %(ranks)s.", ranks=ranks) if kinds else _("No card can take.")]
        if sweeps := either(rank_name(rank) for rank in RANKS if kinds.get(rank) == "scopa"):
            lines.append(_("For a scopa: %(ranks)s.", ranks=sweeps))
        return Answer({}, _("What can take"), lines, rule="capture")

    def answer(self) -> Answer:
        if self.on_page and self.table.data and not self.play.data:
            return self._options()
        play = Play(self.table.data, self.play.needed, self.take.data, self.last_play.data)
        reasons = scopa.faults(play, self.rules)
        kind = None if reasons else scopa.kind(play, self.rules)
        captures = list(scopa.captures(play, self.rules))
        if self.is_open:
            return self._what_it_takes(play, captures)
        wrong = "wrong_sum" in reasons
        lines = [self._arithmetic(play, wrong)] if play.take and (wrong or not reasons) else []
        lines += [_(FAULTS[code]) for code in reasons if code != "wrong_sum"]
        if kind == "capture" and len(play.take) == len(play.table):
            lines.append(_("It clears the table, but here that is no scopa."))
        if kind == "scopa" and self.on_page:
            lines += unless_last(self.rules.last_play_scopa)
        if not captures:
            lines.append(_("This card takes nothing."))
        elif reasons or len(captures) > 1:
            lines.append(_can_take(captures))
        return Answer(
            {"legal": not reasons, "kind": kind, "reasons": reasons, "captures": captures},
            _("It has to capture") if reasons == ["must_capture"] else headline_of(kind),
            lines,
            good=not reasons,
            rule="scopa" if kind == "scopa" else "capture",
            depends_on=depends_on(self.rules, lambda rules: not scopa.faults(play, rules)),
        )

    def _what_it_takes(self, play: Play, captures: list[Cards]) -> Answer:
        if not play.table:
            raise Unreadable("missing", "table")
        card = subject(play.card)
        if not captures:
            why = _("Nothing here adds up to what it needs, so it stays on the table.")
            return Answer({}, _("%(card)s takes nothing", card=card), [why], rule="capture")
        taking = replace(play, take=captures[0])
        lines = [_can_take(captures)]
        if len(captures) == 1:
            lines.append(self._arithmetic(taking, wrong=False))
        if scopa.kind(taking, self.rules) == "scopa":
            headline = _("%(card)s makes a scopa", card=card)
            lines += unless_last(self.rules.last_play_scopa)
        else:
            headline = _("%(card)s captures", card=card)
        return Answer({}, headline, lines, good=True, rule="capture")

    def _arithmetic(self, play: Play, wrong: bool) -> str:
        if play.sweeps(self.rules):
            return _("By house rule, an Asso takes the whole table.")
        cards = (play.card, *play.take) if self.rules.fifteen else play.take
        added = " + ".join(str(scopa.value(card)) for card in cards)
        added += f" = {scopa.total(cards)}" if len(cards) > 1 else ""
        needed = 15 if self.rules.fifteen else scopa.value(play.card)
        if wrong:
            return _(FAULTS["wrong_sum"], sum=added, needed=needed)
        if len(cards) == 1:
            return _("The two cards have the same value.")
        return _("The cards make %(sum)s, as they must.", sum=added)


def _can_take(captures: list[Cards]) -> str:
    sums = [" + ".join(map(name, cards)) for cards in captures[:CAPTURES_IN_A_SENTENCE]]
    if more := len(captures) - len(sums):
        sums.append(ngettext("%(num)s more", "%(num)s more", more))
    return _("It can take %(cards)s.", cards=either(sums))


class ScopaScore(PrimieraScore):
    game = GAME
    marked = ("scope",)
    asked = ("side", "napola_to", "napola_length")
    worth: ClassVar = {"scope": 1}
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
        napola = (
            self.winner_of(self.napola_to) if self.rules.napola or self.napola_to.typed else None
        )
        return Categories(
            cards=self.winner_of(self.cards),
            denari=self.winner_of(self.denari),
            settebello=self.winner_of(self.settebello),
            primiera=self.primiera_winner(best),
            re_bello=self.winner_of(self.re_bello_to) if self.rules.re_bello else None,
            napola=napola,
            napola_length=SHORTEST_NAPOLA if napola is None else self.napola_length.needed,
        )


VIEW = GameView(
    game=GAME,
    title=N_("Scopa"),
    blurb=N_("And Scopone"),
    emblem=("7b", "7c", "7d"),
    score=ScopaScore,
    questions={"check": CheckQuestion, "primiera": PrimieraQuestion},
    pages={"check": N_("Check a play"), "score": N_("Score a deal"), "primiera": N_("Primiera")},
    house={
        "napola": N_("Napola: Asso, 2 and 3 of denari score 3, and each next in order 1 more"),
        "re_bello": N_("Re bello: the Re of denari scores 1"),
        "ace_takes_all": N_("An Asso takes the whole table, unless another Asso is on it"),
        "ace_sweep_is_scopa": N_("When an Asso takes the whole table, that is a scopa"),
        "fifteen": N_("Scopa a 15: the card played and those taken must make 15"),
        "last_play_scopa": N_("The last play can be a scopa"),
        **HOUSE,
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
    card_values={rank: value for value, rank in enumerate(RANKS, 1)},
    facts={"primiera": VALUES, "shortest_napola": SHORTEST_NAPOLA},
    variants=("fifteen", "ace_takes_all", "ace_sweep_is_scopa"),
    marks=ScopaMarks,
    targets=(11, 16, 21),
    counted_lines={"scope": 1},
    dealing=N_(
        "Deal three cards each and four face up on the table. "
        "For Scopone, deal nine each and four on the table, or ten each and none."
    ),
)
