"""Noting a fact of the deal in progress."""

from functools import reduce
from typing import ClassVar

from referee.forms import fields
from referee.forms.fields import Parsed, spelt
from referee.forms.question import Question
from referee.match.tally import Conflict, Tally
from referee.rules.cards import read_suit
from referee.rules.checks import require_between, require_per_side
from referee.rules.marks import MOST_COUNTED, NONE, Marks, after_mark
from referee.rules.problems import Unreadable

read_side = fields.number(0, 2)
read_counts = fields.numbers(0, MOST_COUNTED)


def read_briscola(text: str) -> str:
    return NONE if text.strip().lower() == NONE else read_suit(text)


class MarkForm(Question):
    """A game's subclass has a field for each thing that can be marked."""

    public: ClassVar[tuple[str, ...]] = ()  # the marks that the API and the scoreboard show
    pages: ClassVar[tuple[str, ...]] = ()  # those that take more than one tap
    tally: Tally

    clear = Parsed(fields.switch)  # the deal is thrown in

    @classmethod
    def at_the_deal(cls, tally: Tally) -> Marks:
        return Marks.blank(tally.sides)

    @classmethod
    def standing(cls, tally: Tally) -> Marks:
        return reduce(after_mark, tally.notes, cls.at_the_deal(tally))

    @classmethod
    def known(cls, tally: Tally) -> dict[str, str]:
        """As the text of other forms' fields."""
        return {name: spelt(fact) for name, fact in vars(cls.standing(tally)).items()}

    def kept(self) -> dict[str, str]:
        """The mark as the log keeps it."""
        if self.tally.moves:
            raise Conflict("deal_in_progress")
        self.require_readable()
        mark = {name: field.text for name, field in self.fields.items() if field.text}
        if mark.pop("clear", None) == "true":
            start = self.at_the_deal(self.tally)
            names = [name for name in vars(start) if name in self.fields]
            return {"clear": "true"} | {name: spelt(getattr(start, name)) or NONE for name in names}
        if not mark:
            raise Unreadable("missing", "mark")
        for field in map(self.fields.__getitem__, mark):
            if field.read is read_side:
                require_between(field.data, field.name, 0, self.sides - 1)
            elif field.read is read_counts:
                require_per_side(field.data, field.name, self.sides)
        self.require_possible(after_mark(self.standing(self.tally), mark))
        return mark

    def require_possible(self, after: Marks) -> None:
        """Refuses what no deal allows."""
