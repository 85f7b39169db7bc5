"""Learning Guardia. A puzzle holds only cards: the answer is the referee's."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random

from referee.forms.question import Answer
from referee.games.guardia import verdicts
from referee.games.guardia.questions import AccusoQuestion, CheckQuestion
from referee.games.view import Lessons, Puzzle, Step
from referee.rules.cards import DECK, SUITS, Card, Cards, read_cards
from referee.rules.guardia import Rules, accuso
from referee.rules.guardia.deal import HAND
from referee.rules.guardia.play import Play, largest_capture, total
from referee.rules.problems import Unreadable
from referee.wording.language import N_


@dataclass(frozen=True)
class PlayPuzzle(Puzzle):
    template = "play"

    guard: Cards
    card: Card
    table: Cards
    briscola: str | None = None

    @property
    def play(self) -> Play:
        return Play(total(self.guard), self.table, self.card, (), self.briscola)

    def judge(self, yes: bool, picked: Sequence[str]) -> tuple[bool, Answer]:
        if yes and not read_cards(" ".join(picked)):
            raise Unreadable("missing", "take")
        given = {"guard": self.guard, "table": self.table, "briscola": self.briscola}
        take = tuple(picked) if yes else ()
        answer = CheckQuestion.example({**given, "play": self.card, "take": take})
        if answer.good and not yes:  # a legal discard would not say why nothing can be taken
            return True, verdicts.what_it_takes(self.play, Rules(), self.guard)
        return bool(answer.good), answer


@dataclass(frozen=True)
class AccusoPuzzle(Puzzle):
    template = "accuso"

    guard: Cards
    hand: Cards

    @property
    def holds_one(self) -> bool:
        pairs = (accuso.Accuso(self.guard, pair) for pair in combinations(self.hand, 2))
        return any(not accuso.faults(pair, Rules()) for pair in pairs)

    def judge(self, yes: bool, picked: Sequence[str]) -> tuple[bool, Answer]:
        if not yes:
            needs = verdicts.of_accuso(accuso.Accuso(self.guard, ()), {"wrong_ranks": ()})
            return not self.holds_one, Answer({}, "", needs.lines, rule=needs.rule)
        shown = tuple(card for card in self.hand if card in picked)
        answer = AccusoQuestion.example({"guard": self.guard, "cards": shown})
        return bool(answer.good), answer


def fresh(random: Random) -> Puzzle:
    """The kind and the answer are drawn first, or scope and accusi would hardly ever come up."""
    kind = random.choices(("capture", "briscola", "scopa", "accuso"), (5, 3, 1, 1))[0]
    yes = random.random() < 0.6
    while True:
        card, *rest = random.sample(DECK, 3 + HAND)
        guard, others = tuple(rest[:2]), tuple(rest[2:])
        if kind == "accuso":
            held = AccusoPuzzle(guard, others)
            if held.holds_one == yes and any(each.rank == guard[0].rank for each in others):
                return held
            continue
        table = others[: 1 if kind == "scopa" else random.randint(2, HAND)]
        suits = card.suit + table[0].suit if kind == "briscola" else SUITS
        puzzle = PlayPuzzle(guard, card, table, None if kind == "capture" else random.choice(suits))
        fits = kind != "scopa" or puzzle.play.matches_lone_card
        if fits and bool(largest_capture(puzzle.play, Rules())) == yes:
            return puzzle


def _play(guard: str, card: str, table: str, briscola: str | None = None) -> PlayPuzzle:
    return PlayPuzzle(read_cards(guard), Card(card), read_cards(table), briscola)


LESSONS = Lessons(
    (
        Step(N_("If you know Scopa"), "different"),
        Step(
            N_("The guard"),
            _play("Ad 7s", "6c", "2d 4b 5s"),
            N_("Your card and the cards it takes must add up to the guard or more."),
        ),
        Step(
            N_("Higher cards"),
            _play("Fd 6s", "Cc", "Cd 4b Ab 3s"),
            N_("Your card must be higher than every card it takes. It need not take all it can."),
        ),
        Step(
            N_("The scopa"),
            _play("Rb Cc", "4s", "4d"),
            N_("Match a lone card, whatever the guard. No other sweep is a scopa."),
        ),
        Step(
            N_("Accuso"),
            AccusoPuzzle(read_cards("5d Rc"), read_cards("7b 5s Cc Rb")),
            N_("Before you play, show the two ranks of the guard. You keep the cards."),
        ),
        Step(
            N_("The briscola"),
            _play("Rd Cs", "2c", "Rs 4b 5c", "c"),
            N_("A briscola ignores the guard. Only a higher briscola can take it."),
        ),
        Step(N_("The deal"), "deal"),
        Step(N_("Scoring"), "score"),
        Step(N_("The author’s tips"), "tips"),
    ),
    fresh,
)
