"""Bringing what a page sends up to date with the marks that other phones have made since.

A page says which counts it showed, as `seen_scope` and `seen_accusi`: a word for each side.
"""

from referee.forms import fields
from referee.forms.fields import Form, FormData, Parsed
from referee.forms.marking import read_counts, read_side
from referee.forms.question import Question
from referee.match.tally import Conflict
from referee.rules.marks import MOST_COUNTED
from referee.web.matches import Match
from referee.wording.language import _
from referee.wording.news import NOTES

COUNTS = {"scopa": "scope", "accuso": "accusi"}


class OneMore(Form):
    scopa = Parsed(read_side)
    accuso = Parsed(read_side)
    seen_scope = Parsed(read_counts, blank=())
    seen_accusi = Parsed(read_counts, blank=())
    in_line = Parsed(fields.number(0, MOST_COUNTED), blank=0)  # the phone's own, not yet shown


def filled_in(
    form: type[Question], values: FormData, match: Match
) -> tuple[Question, dict[str, str]]:
    """The form, with the marks in the fields that `values` leaves out; and those marks."""
    marks = match.known
    known = {name: text for name, text in marks.items() if name in form.marked}
    filled = with_newer_counts(values, marks)
    for name, text in known.items():
        filled.setdefault(name, text)
    return form(filled, match.tally), known


def with_newer_counts(values: FormData, marks: dict[str, str]) -> FormData:
    """A side's count that the player left as it was shown follows the marks."""
    newer = FormData(values)
    for name in COUNTS.values():
        sent, seen = values.getlist(name), values.get(f"seen_{name}", "").split()
        if seen and len(seen) == len(sent) == len(now := marks.get(name, "").split()):
            sides = zip(sent, seen, now, strict=True)
            newer.setlist(name, [new if own == old else own for own, old, new in sides])
    return newer


def require_not_noted(values: FormData, match: Match) -> None:
    """When a scopa is made, two people reach for their phones."""
    form = OneMore(values)
    form.require_readable()
    for one, name in COUNTS.items():
        side, seen = form[one].data, form[f"seen_{name}"].data
        known = side is not None and side < min(len(seen), match.tally.sides)
        if known and seen[side] + form.in_line.data < getattr(match.marks, name)[side]:
            raise Conflict("already_noted", one, step=_(NOTES[one], name=match.names[side]))


def comes_after_its_score(values: FormData, match: Match) -> bool:
    """Whether an outdated mark is a scopa or an accuso that a score has overtaken."""
    basis = match.tally.basis("mark")
    return bool(values.keys() & COUNTS and basis and match.tally.entries[basis - 1].score)
