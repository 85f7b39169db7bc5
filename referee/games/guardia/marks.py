"""Noting the guard, the briscola, a scopa or an accuso."""

from referee.forms.fields import Parsed, spelt
from referee.forms.marking import MarkForm, read_briscola, read_counts, read_side
from referee.forms.question import Answer
from referee.games.guardia import verdicts
from referee.games.guardia.follow import current, table_of
from referee.games.guardia.guard import Guarded, read_guard
from referee.match.tally import Tally
from referee.rules.cards import read_cards
from referee.rules.guardia import marks
from referee.rules.guardia.accuso import Accuso
from referee.rules.marks import NONE, Marks
from referee.rules.piles import require_possible_scope
from referee.rules.problems import Illegal, Unreadable
from referee.wording.language import _


class GuardiaMarks(MarkForm, Guarded):
    public = ("guard", "briscola", "scope", "accusi")
    pages = ("guard", "briscola")

    guard = Parsed(lambda text: NONE if text.strip().lower() == NONE else read_guard(text))
    briscola = Parsed(read_briscola)
    scopa = Parsed(read_side)
    accuso = Parsed(read_side)
    cards = Parsed(read_cards)
    scope = Parsed(read_counts)
    accusi = Parsed(read_counts)

    @classmethod
    def at_the_deal(cls, tally: Tally) -> Marks:
        rounds = reversed(tally.rounds) if table_of(tally)[0].briscola_carries_over else ()
        notes = (note for round in rounds for note in reversed(round.notes))
        return Marks((0, 0), (0, 0), briscola=marks.last_briscola(notes))

    @classmethod
    def standing(cls, tally: Tally) -> Marks:
        return marks.replayed(cls.at_the_deal(tally), tally.notes, *table_of(tally))

    @classmethod
    def known(cls, tally: Tally) -> dict[str, str]:
        known = super().known(tally)
        followed = {"table": spelt(current(tally).table)} if tally.moves else {}
        return known | {"used": known["shown"]} | followed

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
