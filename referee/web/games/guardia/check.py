"""The referee's two questions: is this play legal, and is this accuso?"""

from referee.rules.cards import Cards, read_cards, read_suit, require_distinct
from referee.rules.checks import require_count
from referee.rules.guardia import GAME, accuso, play
from referee.rules.house import depends_on
from referee.rules.problems import Unreadable
from referee.web import fields
from referee.web.fields import Value
from referee.web.games.guardia import verdicts
from referee.web.questions import Answer, Question

_read_sum = fields.number(play.LOWEST_GUARD, play.HIGHEST_GUARD)


def read_guard(text: str) -> int | Cards:
    return _read_sum(text) if text.strip().lstrip("-+").isdigit() else read_cards(text)


class CheckQuestion(Question):
    game = GAME
    remembered = ("guard", "briscola")

    guard = Value(read_guard)
    play = Value(fields.one_card)
    table = Value(read_cards, blank=())
    take = Value(read_cards, blank=())
    briscola = Value(read_suit)

    @property
    def guard_value(self) -> int | None:
        guard = self.guard.data
        if isinstance(guard, tuple):
            return play.total(guard) if len(guard) == 2 else None
        return None if guard is None else int(guard)

    def answer(self) -> Answer:
        guard: int | Cards = self.guard.needed
        guard_cards: Cards = ()
        if isinstance(guard, tuple):
            require_count("guard", guard, 2)
            require_distinct(guard=guard, play=[self.play.needed])
            guard_cards = guard
            guard = play.total(guard)
        made = play.Play(
            guard, self.table.data, self.play.needed, self.take.data, self.briscola.data
        )
        return verdicts.of_play(made, self.rules, gone=guard_cards)


class AccusoQuestion(Question):
    game = GAME
    remembered = ("guard",)

    guard = Value(read_guard)
    cards = Value(read_cards)
    used = Value(read_cards, blank=())
    suit = Value(read_suit)

    def answer(self) -> Answer:
        if isinstance(self.guard.needed, int):
            raise Unreadable("needs_guard_cards", "guard", given=self.guard.data)
        require_count("guard", self.guard.data, 2)
        shown = accuso.Accuso(self.guard.data, self.cards.needed, self.used.data, self.suit.data)
        answer = verdicts.of_accuso(shown, accuso.faults(shown, self.rules))
        answer.depends_on = depends_on(self.rules, lambda rules: not accuso.faults(shown, rules))
        return answer
