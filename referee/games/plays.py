"""What Guardia and Scopa share in checking a play."""

from referee.forms import fields
from referee.forms.fields import Parsed
from referee.forms.question import Answer, Question
from referee.wording.language import N_, _, pgettext
from referee.wording.reading import read_cards

# By the kind of a legal play.
HEADLINES = {
    None: N_("Not allowed"),
    "briscola": N_("Legal: a briscola"),
    "capture": N_("Legal capture"),
    "discard": N_("Legal: it stays on the table"),
}


def headline_of(kind: str | None) -> str:
    """The game keeps its Italian name in every language, but the feat need not."""
    return pgettext("a sweep of the table", "Scopa") if kind == "scopa" else _(HEADLINES[kind])


def unless_last(last_play_scopa: bool) -> list[str]:
    """What a scopa depends on, where nobody has said which play of the deal this is."""
    return [] if last_play_scopa else [_("On the last play of a deal it would be no scopa.")]


class PlayQuestion(Question):
    play = Parsed(fields.one_card)
    table = Parsed(read_cards, blank=())
    take = Parsed(read_cards, blank=())
    open = Parsed(fields.switch)

    def ask(self) -> Answer:
        if self.is_open:  # said outright, so that its shared address means the same
            self.open.typed, self.open.data = ["true"], True
        return super().ask()

    @property
    def is_open(self) -> bool:
        """Nobody has said what is taken, so the question is what this card takes.

        Without a match, an address with a card played and no `open` says that nothing is taken.
        """
        asked = self.open.data if self.open.typed else self.tally or not self.play.typed
        return bool(self.on_page and asked and not self.take.data)
