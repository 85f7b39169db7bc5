"""Check a play."""

from referee.forms.question import Answer, Note
from referee.games.guardia import verdicts
from referee.games.guardia.follow import current, require_in_play
from referee.games.guardia.options import OptionsQuestion
from referee.games.plays import PlayQuestion
from referee.rules.cards import Cards, require_distinct
from referee.rules.guardia.play import LOWEST_GUARD, Play
from referee.rules.problems import Unreadable
from referee.wording.language import N_, _

NOTES: dict[tuple[str, ...], str] = {
    ("guard",): N_("Note the guard"),
    ("briscola",): N_("Note the briscola"),
    ("guard", "briscola"): N_("Note the guard and the briscola"),
}


class CheckQuestion(OptionsQuestion, PlayQuestion):
    marked = ("guard", "briscola", "table")

    def answer(self) -> Answer:
        card, suit = self.play.data, self.briscola.data
        if self.on_page and not card and self.table.data:
            require_in_play(self.tally, "play", (), on_the_table=self.table.data)
            followed = self.tally and self.tally.moves and current(self.tally).seen
            return self.options(tuple(followed or ()))
        unguarded = self.guard.data is None and card and card.suit == suit
        gone: Cards = ()
        if not unguarded and not isinstance(self.guard.data, int):
            gone = self.guard_cards()
            require_distinct(guard=gone, play=[self.play.needed])
        guard = self.guard_value or LOWEST_GUARD  # which a briscola never reads
        play = Play(guard, self.table.data, self.play.needed, self.take.data, suit)
        require_in_play(self.tally, "play", (play.card,), on_the_table=play.table)
        if not self.is_open:
            return verdicts.of_play(play, self.rules, None if unguarded else gone)
        if not play.table:
            raise Unreadable("missing", "table")
        return verdicts.what_it_takes(play, self.rules, gone)

    def handed_on(self) -> dict[str, str]:
        return {"guard": self.guard.text, "briscola": self.briscola.text}

    def notes(self) -> list[Note]:
        new = self.new_guard() | self.beyond_the_marks("briscola")
        followed = self.tally and self.tally.moves
        return [Note(_(NOTES[tuple(new)]), new)] if new and not followed else []
