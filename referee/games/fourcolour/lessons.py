"""Learning Four Colour Cards. A puzzle holds only cards: the answer is the solver's."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from referee.forms.question import Answer
from referee.games.fourcolour.score import HandScore, read_melds
from referee.games.view import Lessons, Puzzle, Step
from referee.rules.fourcolour import Rules
from referee.rules.fourcolour.faces import COPIES, FACES, Face, Faces, in_order, read_faces
from referee.rules.fourcolour.melds import melds
from referee.rules.fourcolour.score import CLOSED_HAND, Hand, lay_out
from referee.wording.language import N_

IN_PLAY = 9  # the most cards to sort out; the rest lie on the table


@dataclass(frozen=True)
class ClosePuzzle(Puzzle):
    template = "close"

    hand: Hand

    def judge(self, yes: bool, picked: Sequence[str]) -> tuple[bool, Answer]:
        cards = {"meld": self.hand.table, "hand": self.hand.held, "winning": self.hand.winning}
        answer = HandScore.example(cards)
        return answer.data["closed"] == yes, answer


def fresh(random: Random) -> Puzzle:
    """A winning hand, in which half the time one card has been swapped."""
    rules, closes = Rules(), random.random() < 0.5
    every = list(melds(rules))
    while True:
        table: list[Faces] = []
        while (laid := sum(map(len, table))) < CLOSED_HAND - IN_PLAY:
            table.append(random.choice(every))
        loose: list[Face] = []
        while laid + len(loose) < CLOSED_HAND:
            loose += random.choice(every)
        random.shuffle(loose)
        if not closes:
            loose[-1] = random.choice([face for face in FACES if face.colour == loose[-1].colour])
        hand = Hand(tuple(table), in_order(loose[1:]), loose[0])
        if len(hand.cards) == CLOSED_HAND and max(map(hand.cards.count, hand.cards)) <= COPIES:
            layout = lay_out(hand, rules)
            if layout.closed == closes and layout.points >= rules.minimum:
                return ClosePuzzle(hand)


def _close(held: str, winning: str) -> ClosePuzzle:
    table = read_melds("yR yR yR yR / gK gA gE / wH wH wH / rS yS gS")
    return ClosePuzzle(Hand(table, read_faces(held), Face(winning)))


LESSONS = Lessons(
    (
        Step(N_("Cards"), "cards"),
        Step(N_("How a turn goes"), "turn"),
        Step(N_("Melds"), "melds"),
        Step(
            N_("Closing"),
            _close("rR rH yK gC gC wA wA", "rC"),
            N_("Every card must be in a meld. A General can stand alone."),
        ),
        Step(
            N_("Colours"),
            _close("rK rA gR gH gC wC wC", "yE"),
            N_("Only Soldiers make a meld of mixed colours."),
        ),
        Step(N_("Paying"), "paying"),
    ),
    fresh,
)
