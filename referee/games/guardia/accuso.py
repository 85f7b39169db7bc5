"""Is this accuso valid?"""

from contextlib import suppress

from referee.forms.fields import Parsed
from referee.forms.question import Answer
from referee.games.guardia import verdicts
from referee.games.guardia.follow import current
from referee.games.guardia.guard import Guarded
from referee.rules.cards import read_cards, read_suit
from referee.rules.guardia import accuso
from referee.rules.house import depends_on
from referee.rules.problems import Impossible, Problem


class AccusoQuestion(Guarded):
    marked = ("guard", "used")

    cards = Parsed(read_cards)
    used = Parsed(read_cards, blank=())
    suit = Parsed(read_suit)
    briscola = Parsed(read_suit)  # as it was before, to hand back to Check a play

    def answer(self) -> Answer:
        shown = accuso.Accuso(self.guard_cards(), self.cards.needed, self.used.data, self.suit.data)
        faults = accuso.faults(shown, self.rules)
        if self.tally and self.tally.moves and not faults:
            for card in current(self.tally).seen.intersection(shown.cards):
                raise Impossible("already_seen", "cards", card=card)
        answer = verdicts.of_accuso(shown, faults)
        answer.depends_on = depends_on(self.rules, lambda rules: not accuso.faults(shown, rules))
        return answer

    def noted(self) -> dict[str, str]:
        noted = {name: text for name, text in super().noted().items() if name == "guard"}
        with suppress(Problem):
            if self.suit.data and self.ask().good:
                return noted | {"briscola": self.suit.text}
        return noted | ({"briscola": self.briscola.data} if self.briscola.data else {})
