"""Check a play."""

from referee.forms.fields import Parsed
from referee.forms.question import Answer
from referee.games.guardia import verdicts
from referee.games.guardia.guard import Guarded
from referee.games.plays import PlayQuestion
from referee.rules.cards import Cards, read_suit, require_distinct
from referee.rules.guardia.play import LOWEST_GUARD, Play
from referee.rules.problems import Unreadable


class CheckQuestion(Guarded, PlayQuestion):
    marked = ("guard", "briscola", "table")

    briscola = Parsed(read_suit)

    def answer(self) -> Answer:
        card, suit = self.play.data, self.briscola.data
        unguarded = self.guard.data is None and card and card.suit == suit
        gone: Cards = ()
        if not unguarded and not isinstance(self.guard.data, int):
            gone = self.guard_cards()
            require_distinct(guard=gone, play=[self.play.needed])
        guard = self.guard_value or LOWEST_GUARD  # which a briscola never reads
        play = Play(guard, self.table.data, self.play.needed, self.take.data, suit)
        if not self.is_open:
            return verdicts.of_play(play, self.rules, None if unguarded else gone)
        if not play.table:
            raise Unreadable("missing", "table")
        return verdicts.what_it_takes(play, self.rules, gone)

    def noted(self) -> dict[str, str]:
        return {name: text for name, text in super().noted().items() if name != "table"}
