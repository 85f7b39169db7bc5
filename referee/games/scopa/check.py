"""Check a play."""

from dataclasses import replace

from referee.forms import fields
from referee.forms.fields import Parsed
from referee.forms.question import Answer
from referee.games.plays import PlayQuestion, headline_of
from referee.rules import scopa
from referee.rules.cards import Cards
from referee.rules.house import depends_on
from referee.rules.problems import Unreadable
from referee.rules.scopa import GAME, Play
from referee.wording.cards import either, name, subject
from referee.wording.language import N_, _, ngettext

CAPTURES_IN_A_SENTENCE = 4

FAULTS = {
    "wrong_sum": N_("The cards make %(sum)s, not %(needed)s."),
    "single_first": N_("A card of the same value is on the table, and comes before any sum."),
    "must_capture": N_("A card that can capture must do so."),
}


class CheckQuestion(PlayQuestion):
    game = GAME

    last_play = Parsed(fields.switch, blank=False)

    def answer(self) -> Answer:
        play = Play(self.table.data, self.play.needed, self.take.data, self.last_play.data)
        reasons = scopa.faults(play, self.rules)
        kind = None if reasons else scopa.kind(play, self.rules)
        captures = list(scopa.captures(play, self.rules))
        if self.is_open:
            return self._what_it_takes(play, captures)
        lines = [self._arithmetic(play, "wrong_sum" in reasons)] if play.take else []
        lines += [_(FAULTS[code]) for code in reasons if code != "wrong_sum"]
        if kind == "capture" and len(play.take) == len(play.table):
            lines.append(_("It clears the table, but here that is no scopa."))
        if not captures:
            lines.append(_("This card takes nothing."))
        elif reasons or len(captures) > 1:
            lines.append(_can_take(captures))
        return Answer(
            {"legal": not reasons, "kind": kind, "reasons": reasons, "captures": captures},
            _("It has to capture") if reasons == ["must_capture"] else headline_of(kind),
            lines,
            good=not reasons,
            rule="scopa" if kind == "scopa" else "capture",
            depends_on=depends_on(self.rules, lambda rules: not scopa.faults(play, rules)),
        )

    def _what_it_takes(self, play: Play, captures: list[Cards]) -> Answer:
        if not play.table:
            raise Unreadable("missing", "table")
        card = subject(play.card)
        if not captures:
            why = _("Nothing here adds up to what it needs, so it stays on the table.")
            return Answer({}, _("%(card)s takes nothing", card=card), [why], rule="capture")
        taking = replace(play, take=captures[0])
        if scopa.kind(taking, self.rules) == "scopa":
            headline = _("%(card)s makes a scopa", card=card)
        else:
            headline = _("%(card)s captures", card=card)
        lines = [_can_take(captures)]
        if len(captures) == 1:
            lines.append(self._arithmetic(taking, wrong=False))
        return Answer({}, headline, lines, good=True, rule="capture")

    def _arithmetic(self, play: Play, wrong: bool) -> str:
        if play.sweeps(self.rules):
            return _("By house rule, an Asso takes the whole table.")
        cards = (play.card, *play.take) if self.rules.fifteen else play.take
        added = " + ".join(str(scopa.value(card)) for card in cards)
        added += f" = {scopa.total(cards)}" if len(cards) > 1 else ""
        needed = 15 if self.rules.fifteen else scopa.value(play.card)
        if wrong:
            return _(FAULTS["wrong_sum"], sum=added, needed=needed)
        return _("The cards make %(sum)s, as they must.", sum=added)


def _can_take(captures: list[Cards]) -> str:
    sums = [" + ".join(map(name, cards)) for cards in captures[:CAPTURES_IN_A_SENTENCE]]
    if more := len(captures) - len(sums):
        sums.append(ngettext("%(num)s more", "%(num)s more", more))
    return _("It can take %(cards)s.", cards=either(sums))
