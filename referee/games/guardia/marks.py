"""Noting the guard, the briscola, a scopa or an accuso."""

from functools import reduce
from itertools import groupby
from typing import ClassVar

from referee.forms.fields import Parsed, as_text, or_none
from referee.forms.marking import MarkForm, read_counts, read_side
from referee.forms.question import Answer
from referee.games.guardia import verdicts
from referee.games.guardia.follow import current, last_briscola, table_of
from referee.games.guardia.guard import Guarded, read_guard
from referee.match.entries import Move
from referee.match.tally import Events, Tally
from referee.rules.guardia import marks
from referee.rules.guardia.accuso import Accuso
from referee.rules.guardia.marks import Marks
from referee.rules.piles import require_possible_scope
from referee.rules.problems import Illegal, Unreadable
from referee.wording.language import N_, _
from referee.wording.reading import read_cards, read_suit


class GuardiaMarks(MarkForm, Guarded):
    public = ("guard", "briscola", "scope", "accusi")
    pages = ("guard", "briscola")
    counts: ClassVar = {"scopa": "scope", "accuso": "accusi"}
    steps: ClassVar = {
        "scopa": N_("%(name)s’s scopa"),
        "accuso": N_("%(name)s’s accuso"),
        "guard": N_("the guard"),
        "briscola": N_("the briscola"),
        "scope": N_("the count of scope"),
        "accusi": N_("the count of accusi"),
    }
    apply_mark = staticmethod(marks.apply_mark)

    guard = Parsed(or_none(read_guard))
    briscola = Parsed(or_none(read_suit))
    scopa = Parsed(read_side)
    accuso = Parsed(read_side)
    cards = Parsed(read_cards)
    scope = Parsed(read_counts)
    accusi = Parsed(read_counts)

    @classmethod
    def at_the_deal(cls, tally: Tally) -> Marks:
        carries = table_of(tally)[0].briscola_carries_over
        return Marks((0, 0), (0, 0), briscola=last_briscola(tally) if carries else None)

    @classmethod
    def standing(cls, tally: Tally, events: Events | None = None) -> Marks:
        """A deal that is followed replaces what was marked before it."""
        known, events = cls.at_the_deal(tally), tally.events if events is None else events
        for kind, run in groupby(events, key=type):
            inputs = [event.inputs for event in run]
            if kind is Move:
                known = marks.of_followed(inputs, *table_of(tally))
            else:
                known = reduce(marks.apply_mark, inputs, known)
        return known

    @classmethod
    def known_of(cls, tally: Tally) -> dict[str, str]:
        known = super().known_of(tally)
        followed = {"table": as_text(current(tally).table)} if tally.moves else {}
        return known | {"used": known["shown"]} | followed

    @property
    def has_room_for_an_accuso(self) -> bool:
        noted = self.standing(self.tally)
        return sum(noted.accusi) < marks.most_accusi(noted.guard)

    def answer(self) -> Answer:
        """For the page that asks for the guard alone."""
        if not self.guard_value:
            raise Unreadable("missing", "guard")
        return Answer({}, _("Guard %(sum)s", sum=self.guard_value), good=True)

    def require_possible(self, after: Marks) -> None:
        if cards := self.cards.data:
            if self.accuso.data is None:
                raise Unreadable("missing", "accuso")
            before = self.standing(self.tally)
            before = Marks(before.scope, before.accusi, after.guard, shown=before.shown)
            suit = after.briscola if self.briscola.data else None
            if faults := marks.accuso_faults(before, cards, suit, self.rules):
                guard = after.guard if isinstance(after.guard, tuple) else ()
                why = verdicts.of_accuso(Accuso(guard, cards, suit=suit), faults).message
                raise Illegal(list(faults), "cards", why=why)
        require_possible_scope(after.scope)
        marks.require_possible(after)
