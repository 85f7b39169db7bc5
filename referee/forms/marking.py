"""Noting a fact of the deal in progress. Each game says which facts there are."""

from functools import reduce
from typing import Any, ClassVar

from referee.forms import fields
from referee.forms.fields import Parsed, as_text
from referee.forms.question import Question
from referee.match.entries import Inputs
from referee.match.tally import Conflict, Events, Tally
from referee.rules.marking import MOST_COUNTED, NONE
from referee.rules.problems import Unreadable, require_between, require_per_side
from referee.wording.language import _
from referee.wording.names import brief

read_side = fields.number(0, 2)
read_counts = fields.numbers(0, MOST_COUNTED)


class MarkForm(Question):
    """A game's subclass has a field for each thing that can be marked, and a dataclass of them."""

    public: ClassVar[tuple[str, ...]] = ()  # the marks that the API shows
    pages: ClassVar[tuple[str, ...]] = ()  # those that take more than one tap
    counts: ClassVar[dict[str, str]] = {}  # each field that adds one for a side, and to which count
    steps: ClassVar[dict[str, str]]  # what Undo calls a mark, by the first of these that it has
    tally: Tally

    clear = Parsed(fields.switch)  # the deal is thrown in

    @classmethod
    def at_the_deal(cls, tally: Tally) -> Any:
        raise NotImplementedError

    @staticmethod
    def apply_mark(marks: Any, mark: Inputs) -> Any:
        """Applies a mark as the log keeps it, without judging."""
        raise NotImplementedError

    def require_possible(self, after: Any) -> None:
        """Refuses what no deal allows."""

    @classmethod
    def standing(cls, tally: Tally, events: Events | None = None) -> Any:
        """Of the deal in progress, or of the one that had these events."""
        marks = (mark.inputs for mark in (tally.events if events is None else events))
        return reduce(cls.apply_mark, marks, cls.at_the_deal(tally))

    @classmethod
    def known_of(cls, tally: Tally) -> dict[str, str]:
        """As the text of other forms' fields."""
        return {name: as_text(fact) for name, fact in vars(cls.standing(tally)).items()}

    @classmethod
    def step(cls, mark: Inputs, tally: Tally) -> str:
        if not (name := next((name for name in cls.steps if mark.get(name)), None)):
            return _("throwing in the deal")
        side = int(str(mark[name])) if name in cls.counts else 0
        return _(cls.steps[name], name=brief(tally.side_names[side], 16, tally.players))

    def kept(self) -> dict[str, str]:
        """The mark as the log keeps it."""
        if self.tally.moves:
            raise Conflict("deal_in_progress")
        self.require_readable()
        mark = {name: field.text for name, field in self.fields.items() if field.text}
        if mark.pop("clear", None) == "true":
            start = self.at_the_deal(self.tally)
            names = [name for name in vars(start) if name in self.fields]
            return {name: as_text(getattr(start, name)) or NONE for name in names}
        if not mark:
            raise Unreadable("missing", "mark")
        before = self.standing(self.tally)
        for one, count in self.counts.items():
            if count in mark:
                require_per_side(self.fields[count].data, count, self.sides)
            if one in mark:
                side = require_between(self.fields[one].data, one, 0, self.sides - 1)
                if self._noted_unseen(count, side, getattr(before, count)[side]):
                    raise Conflict("already_noted", one, step=self.step(mark, self.tally))
        self.require_possible(self.apply_mark(before, mark))
        return mark

    def _noted_unseen(self, count: str, side: int, now: int) -> bool:
        """When something happens at the table, two people reach for their phones."""
        seen = read_counts(self.values.get(f"seen_{count}", ""))
        in_line = read_counts(self.values.get("in_line", ""))  # the phone's own, not yet shown
        return side < len(seen) and seen[side] + sum(in_line) < now
