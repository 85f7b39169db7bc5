"""The guard, given as its two cards or as their sum."""

from referee.forms import fields
from referee.forms.fields import Parsed
from referee.forms.question import Question
from referee.rules.cards import Cards, require_distinct
from referee.rules.guardia import GAME
from referee.rules.guardia.play import HIGHEST_GUARD, LOWEST_GUARD, total
from referee.rules.problems import Unreadable, require_count
from referee.wording.reading import read_cards

_read_sum = fields.number(LOWEST_GUARD, HIGHEST_GUARD)


def read_guard(text: str) -> int | Cards:
    is_sum = fields.narrow(text).strip().lstrip("-+").isdigit()
    return _read_sum(text) if is_sum else read_cards(text)


class Guarded(Question):
    game = GAME

    guard = Parsed(read_guard)

    @property
    def guard_value(self) -> int | None:
        guard = self.guard.data
        if isinstance(guard, tuple):
            return total(guard) if len(guard) == 2 else None
        return guard if isinstance(guard, int) else None

    def guard_cards(self) -> Cards:
        if isinstance(self.guard.needed, int):
            raise Unreadable("needs_guard_cards", "guard", given=self.guard.data)
        require_count("guard", self.guard.data, 2)
        require_distinct(guard=self.guard.data)
        return tuple(self.guard.data)

    def new_guard(self) -> dict[str, str]:
        """Half a guard is none yet."""
        return self.if_not_marked("guard") if self.guard_value else {}
