"""Check a play."""

from referee.forms import fields
from referee.forms.fields import Parsed
from referee.forms.question import Answer, Question
from referee.games.guardia import verdicts
from referee.rules.cards import Cards, read_cards, read_suit, require_distinct
from referee.rules.checks import require_count
from referee.rules.guardia import GAME, play

_read_sum = fields.number(play.LOWEST_GUARD, play.HIGHEST_GUARD)


def read_guard(text: str) -> int | Cards:
    return _read_sum(text) if text.strip().lstrip("-+").isdigit() else read_cards(text)


class CheckQuestion(Question):
    game = GAME
    remembered = ("guard", "briscola")

    guard = Parsed(read_guard)
    play = Parsed(fields.one_card)
    table = Parsed(read_cards, blank=())
    take = Parsed(read_cards, blank=())
    briscola = Parsed(read_suit)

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
