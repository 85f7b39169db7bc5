"""Turning what a player submits into one entry of a match, exactly once."""

from dataclasses import replace

from referee.forms import fields
from referee.forms.fields import Form, FormData, Parsed
from referee.forms.payments import AdjustmentForm
from referee.forms.people import PaidForm, SeatsForm
from referee.forms.terms import TermsForm, now
from referee.match import limits
from referee.match.log import Entry, Kind
from referee.match.tally import Conflict, Round, Tally
from referee.rules.checks import require_text
from referee.rules.problems import Unreadable
from referee.web.catching_up import caught_up
from referee.web.matches import Match, open_match, store
from referee.wording.language import _


class EntryForm(Form):
    id = Parsed(lambda text: require_text(text, "id", limits.ID_LENGTH))
    version = Parsed(fields.number(0, 999_999_999))
    after = Parsed(str)  # a page's narrower check: see `Match.basis`
    anyway = Parsed(str)  # the same, from the button that saves on top of what has changed
    type = Parsed(str)
    round = Parsed(fields.number(0, 999_999_999))
    later = Parsed(fields.switch)  # remove every later round too
    if_won_earlier = Parsed(fields.word("ask", "keep", "remove"))


def record(key: str, values: FormData, amendment: FormData | None = None) -> tuple[Match, bool]:
    """The match afterwards, and whether the entry was new to it."""
    form = EntryForm(values)
    with store().writing():
        match = open_match(key, writing=True)
        tally = match.tally
        if tally.has(form.id.data):
            return match, False
        form.require_readable()
        blank = Entry(form.id.needed, match.kind_of(form.type.needed), now())
        _require_current(match, form, values)
        tally.require_room_for(blank.type)
        entry = _with_later_rounds(match, form, _filled(blank, match, form, values, amendment))
        tally.apply(entry)
        store().append(match.stored.id, tally.version, entry)
    return match, True


def won_earlier(match: Match, change: Entry) -> tuple[Round, Conflict] | None:
    """If with this change the match was won before its last round: the first one too many."""
    tally = match.tally
    changed = Tally(tally.game, tally.setup, [*tally.entries, change])
    if not changed.won_earlier or changed.won_earlier == tally.won_earlier:
        return None
    played, side = changed.won_earlier
    facts = {"name": changed.side_names[side], "round": _(match.view.round_name, number=played)}
    return changed.rounds[played], Conflict("won_earlier", "if_won_earlier", **facts)


def _require_current(match: Match, form: EntryForm, values: FormData) -> None:
    tally, marks = match.tally, match.view.marks
    changes = match.news_for(form.anyway.data or form.after.data, form.type.data, form.round.data)
    if form.version.data not in (None, tally.version):
        changes = match.news.since(form.version.data)
    if changes is None:
        return
    counts = form.type.data == Kind.MARK and marks and values.keys() & marks.counts
    if counts and (basis := tally.basis(Kind.MARK)) and tally.entries[basis - 1].score:
        changes += " " + _("If it is missing there, correct that deal.")
    raise Conflict("outdated", "version", news=changes, version=tally.version)


def _with_later_rounds(match: Match, form: EntryForm, entry: Entry) -> Entry:
    """A page asks. A program that does not say has always kept them."""
    choice = form.if_won_earlier.data or ("ask" if form.after.data else "keep")
    changes = entry.kind in (Kind.AMEND, Kind.REMOVE, Kind.SETTINGS)
    if choice == "keep" or not changes or not (found := won_earlier(match, entry)):
        return entry
    if choice == "ask":
        raise found[1]
    return replace(entry, remove_from=found[0].id)


def _filled(
    entry: Entry, match: Match, form: EntryForm, values: FormData, amendment: FormData | None
) -> Entry:
    tally, view = match.tally, match.view
    match entry.kind:
        case Kind.ROUND:
            # Saved on top of another phone's score, it is not the deal that the marks describe.
            counted = values if form.anyway.data else caught_up(values, match.known)
            return _scored(entry, form.type.data, match, counted)
        case Kind.AMEND:
            amended = replace(entry, round=tally.round(form.round.needed).id)
            if amendment is None:  # a page sends the new score beside the entry's own fields
                if "way" not in values:
                    raise Unreadable("missing", "with")
                return _scored(amended, "score", match, values)
            kind = amendment.get("type", "")
            if kind not in match.round_types:
                raise Unreadable("not_a_choice", "with", text=kind, allowed=match.round_types)
            return _scored(amended, kind, match, amendment)
        case Kind.REMOVE:
            later = {"later": "true"} if form.later.data else {}
            return replace(entry, round=form.round.needed, inputs=later)
        case Kind.ADJUST:
            adjustment = AdjustmentForm(values, tally)
            score, note = adjustment.ask().score, adjustment.note.data
            return replace(entry, score=score, inputs={"note": note} if note else {})
        case Kind.SEATS:
            return replace(entry, seating=SeatsForm(values).seating())
        case Kind.PAID:
            return replace(entry, payment=PaidForm(values).payment(match.evening.tallies))
        case Kind.MARK if view.marks:
            return replace(entry, inputs=view.marks(values, tally).kept())
        case Kind.MOVE if view.follower:
            inputs, score = view.follower.record(form.type.data, values, tally)
            return replace(entry, inputs=inputs, score=score)
        case Kind.SETTINGS:
            terms = TermsForm(values).changed(tally.game, tally.terms)
            tally.require_first_dealer(terms)
            if tally.moves and terms.dealer != tally.terms.dealer:
                dealer = (tally.dealer + terms.dealer - tally.terms.dealer) % len(terms.players)
                entry = replace(entry, inputs={"move": "dealer", "dealer": str(dealer)})
            return replace(entry, terms=terms)
    return entry


def _scored(entry: Entry, kind: str, match: Match, values: FormData) -> Entry:
    if kind == "points":
        values = FormData({"way": ["points"], "points": values.getlist("points")})
    round = match.tally.round(entry.round) if entry.round else None
    question = match.view.score(values, match.tally, round)
    return replace(entry, score=question.settle(), inputs=question.inputs)
