"""Noting a scopa."""

from typing import ClassVar

from referee.forms.fields import Parsed
from referee.forms.marking import MarkForm, read_counts, read_side
from referee.rules.marks import Marks
from referee.rules.piles import require_possible_scope
from referee.rules.scopa import GAME


class ScopaMarks(MarkForm):
    game = GAME
    public: ClassVar[tuple[str, ...]] = ("scope",)

    scopa = Parsed(read_side)
    scope = Parsed(read_counts)

    def require_possible(self, after: Marks) -> None:
        require_possible_scope(after.scope)
