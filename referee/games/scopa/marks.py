"""Noting a scopa."""

from dataclasses import dataclass
from typing import ClassVar

from referee.forms.fields import Parsed
from referee.forms.marking import MarkForm, read_counts, read_side
from referee.match.log import Inputs
from referee.match.tally import Tally
from referee.rules._noting import counted
from referee.rules.game import BySide
from referee.rules.piles import require_possible_scope
from referee.rules.scopa import GAME
from referee.wording.language import N_


@dataclass(frozen=True)
class Marks:
    scope: BySide


class ScopaMarks(MarkForm):
    game = GAME
    public = ("scope",)
    counts: ClassVar = {"scopa": "scope"}
    steps: ClassVar = {"scopa": N_("%(name)s’s scopa"), "scope": N_("the count of scope")}

    scopa = Parsed(read_side)
    scope = Parsed(read_counts)

    @classmethod
    def at_the_deal(cls, tally: Tally) -> Marks:
        return Marks((0,) * tally.sides)

    @staticmethod
    def after(marks: Marks, mark: Inputs) -> Marks:
        return Marks(counted(marks.scope, mark.get("scope"), mark.get("scopa")))

    def require_possible(self, after: Marks) -> None:
        require_possible_scope(after.scope)
