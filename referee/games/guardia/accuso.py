"""Is this accuso valid?"""

from referee.forms.fields import Parsed
from referee.forms.question import Answer, Question
from referee.games.guardia import verdicts
from referee.games.guardia.check import read_guard
from referee.rules.cards import read_cards, read_suit
from referee.rules.checks import require_count
from referee.rules.guardia import GAME, accuso
from referee.rules.house import depends_on
from referee.rules.problems import Unreadable


class AccusoQuestion(Question):
    game = GAME
    remembered = ("guard",)

    guard = Parsed(read_guard)
    cards = Parsed(read_cards)
    used = Parsed(read_cards, blank=())
    suit = Parsed(read_suit)

    def answer(self) -> Answer:
        if isinstance(self.guard.needed, int):
            raise Unreadable("needs_guard_cards", "guard", given=self.guard.data)
        require_count("guard", self.guard.data, 2)
        shown = accuso.Accuso(self.guard.data, self.cards.needed, self.used.data, self.suit.data)
        answer = verdicts.of_accuso(shown, accuso.faults(shown, self.rules))
        answer.depends_on = depends_on(self.rules, lambda rules: not accuso.faults(shown, rules))
        return answer
