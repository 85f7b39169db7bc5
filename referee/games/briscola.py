"""Briscola's forms and words."""

from dataclasses import dataclass
from typing import ClassVar

from referee.forms import fields
from referee.forms.fields import Parsed
from referee.forms.marking import MarkForm
from referee.forms.question import Answer, Question, RecordButton
from referee.games.piles import PileScore, side_or
from referee.games.view import GameView
from referee.match.entries import Inputs
from referee.match.tally import Tally
from referee.rules import briscola
from referee.rules.briscola import GAME, POINTS_IN_THE_DECK
from referee.rules.game import BySide, Score, award, leader
from referee.rules.marking import NONE
from referee.rules.problems import Unreadable, require_count, require_per_side
from referee.wording.cards import by_name, suit_names, the
from referee.wording.language import N_, _, ngettext
from referee.wording.problems import sentence
from referee.wording.reading import read_cards, read_suit

PLACES = (
    N_("The first card takes the trick"),
    N_("The second card takes the trick"),
    N_("The third card takes the trick"),
    N_("The fourth card takes the trick"),
)
POINTS_BY_STRENGTH = {rank: briscola.POINTS.get(rank, 0) for rank in briscola.RANKS_UPWARDS[::-1]}


@dataclass(frozen=True)
class Marks:
    briscola: str | None = None


class BriscolaMarks(MarkForm):
    game = GAME
    steps: ClassVar = {"briscola": N_("the briscola")}

    briscola = Parsed(fields.or_none(read_suit))

    @classmethod
    def at_the_deal(cls, tally: Tally) -> Marks:
        return Marks()

    @staticmethod
    def apply_mark(marks: Marks, mark: Inputs) -> Marks:
        suit = str(mark.get("briscola", NONE))
        return Marks(None if suit == NONE else read_suit(suit))


class TrickQuestion(Question):
    game = GAME
    marked = ("briscola",)

    cards = Parsed(read_cards)
    briscola = Parsed(read_suit)

    def answer(self) -> Answer:
        cards, suit = self.cards.needed, self.briscola.needed
        if self.tally:  # which knows how many cards make a trick
            require_count("cards", cards, len(self.tally.players))
        winner, points = briscola.trick_winner(cards, suit), briscola.points(cards)
        card = cards[winner]
        alone = sum(other.suit == card.suit for other in cards) == 1
        if card.suit == suit:
            why = _("It is the only briscola.") if alone else _("It is the highest briscola.")
        else:
            led = suit_names()[card.suit]
            why = _("With no briscola, the highest card of the suit led (%(suit)s) wins.", suit=led)
        return Answer(
            {"winner": winner, "points": points},
            _(PLACES[winner]),
            [
                _("That is %(card)s.", card=the(card)),
                why,
                _("Points in the trick: %(points)s.", points=points),
            ],
            good=True,
            rule="trick",
        )

    def record_buttons(self) -> list[RecordButton]:
        new = self.if_not_marked("briscola")
        return [RecordButton(_("Note the briscola"), new)] if new else []


class BriscolaScore(PileScore):
    game = GAME
    ways_to_score: ClassVar = {
        "winner": N_("Who won"),
        "counts": N_("By points"),
        "cards": N_("By cards"),
    }
    counted = ("card_points",)

    card_points = Parsed(fields.numbers(0, POINTS_IN_THE_DECK), way="counts")
    winner = Parsed(side_or("tie"), way="winner")

    def way_of_the_input(self) -> str:
        """A blank page opens on who won, but a blank request still asks for card points."""
        way = super().way_of_the_input()
        return "counts" if way == "winner" and not (self.winner.typed or self.on_page) else way

    def sides_entered(self) -> int:
        return len(self.card_points.data or ()) or super().sides_entered()

    def still_to_come(self) -> str | None:
        if self.chosen_way == "counts" and 1 in (self.card_points.data or ()):
            return sentence(Unreadable("missing", "card_points"))  # it can only begin a number
        return None

    def score_by(self, way: str) -> Answer:
        if way == "winner":
            winner = self.winner_of(self.winner)
            score = Score(award(1, winner, self.sides))
            data = {"card_points": None, "winner": winner, "points": score.points}
            return Answer(data, self._headline(winner), score=score, outcome=self._winner(winner))
        counted = self._typed() if way == "counts" else tuple(map(briscola.points, self.piles()))
        score, winner = briscola.score(counted), leader(counted)
        return Answer(
            {"card_points": counted, "winner": winner, "points": score.points},
            self._headline(winner),
            [by_name(self.names, counted) + _(".")],
            score=score,
        )

    def _winner(self, winner: int | None) -> str:
        if winner is None:
            return _("A draw")
        partners = len(self.tally.players) // self.sides if self.tally else 1
        return ngettext("%(name)s wins", "%(name)s win", partners, name=self.brief_names[winner])

    def _headline(self, winner: int | None) -> str:
        if winner is None:
            return _("A draw")
        return _("The deal goes to %(name)s", name=self.names[winner])

    def _typed(self) -> BySide:
        """The last side's number may be left out."""
        typed: BySide = self.complete(self.card_points)
        if len(typed) == self.sides - 1:
            typed = self.from_the_first_side((*typed, POINTS_IN_THE_DECK - sum(typed)))
        return require_per_side(typed, "card_points", self.sides)


VIEW = GameView(
    game=GAME,
    title=N_("Briscola"),
    blurb=N_("Tricks and trumps"),
    emblem=("Rb", "3b", "Ab"),
    score=BriscolaScore,
    questions={"trick": TrickQuestion},
    pages={"trick": N_("Who takes the trick?"), "score": N_("Score a deal")},
    house={},
    lines={"card_points": N_("Card points")},
    targets=(2, 3, 5),
    goal=N_("%(game)s, first to %(target)s"),
    facts={"points": POINTS_BY_STRENGTH, "deck": POINTS_IN_THE_DECK},
    marks=BriscolaMarks,
    measure="card_points",
    dealing=N_(
        "Deal three cards each. Turn one face up under the stock: its suit is the briscola."
    ),
)
