"""Adding an entry to a match, exactly once and on the deal that it was meant for."""

from collections.abc import Callable
from dataclasses import replace

from referee.evening.changes import effects
from referee.forms.people import PaidForm, UnpaidForm
from referee.match.entries import Correction, Entry, Mark, Redo, Settings, Undo, score_of
from referee.match.tally import Conflict, Round, Tally
from referee.match.terms import Terms
from referee.match.values import fresh_id
from referee.rules.problems import Impossible
from referee.web.entry_forms import EntryForm
from referee.web.match import Match
from referee.web.matches import load, open_evening, open_match, store
from referee.web.staleness import changes_since
from referee.wording.language import _

Reading = Callable[[Match], Entry]
CASH: dict[str, type[PaidForm | UnpaidForm]] = {"paid": PaidForm, "unpaid": UnpaidForm}


def record(
    key: str, form: EntryForm, kind: type[Entry] | None = None, read: Reading | None = None
) -> bool:
    """Whether it was new. A page with a form of its own gives its `kind`, and how to `read` it."""
    with store().writing():
        if not kind and form.type.data in CASH:
            return _record_cash(key, form)
        match = open_match(key, writing=True)
        if match.tally.has(form.id.data):
            return False
        form.require_readable()
        sent = form.id.needed and (kind.type if kind else form.type.needed)
        _require_current(match, form, sent)
        match.tally.require_room_for(match.kind_of(sent))
        append(match, _with_later_rounds(match, form, (read or form.entry)(match)))
    return True


def append(match: Match, entry: Entry) -> None:
    """With all that it does to the evening. Call it within a write."""
    tally, evening = match.tally, match.evening
    tally.require_room_for(type(entry))
    if isinstance(entry, Settings) and entry.merged:
        entry = _with_one_seat_each(match, entry)
    acts_on = {Undo: tally.to_undo, Redo: tally.to_redo}.get(type(entry)) or entry
    if isinstance(acts_on, Settings) and acts_on.merged and acts_on is not entry:
        _step_in_other_matches(match, entry, acts_on)
    tally.apply(entry)
    store().evenings.keep(evening.row, effects(acts_on, evening, undone=isinstance(entry, Undo)))
    store().matches.append(match.stored.row, tally, known=tally.version - 1)
    store().evenings.changed(evening.row)


def _with_one_seat_each(match: Match, entry: Settings) -> Settings:
    """Two who are merged become one player in every match in which both have a seat."""
    evening = match.evening

    def as_one(terms: Terms) -> Terms:
        people = [
            entry.merged.get(evening.who.get(id, id), evening.who.get(id, id))
            for id in terms.people
        ]
        return replace(terms, people=tuple(terms.people[people.index(each)] for each in people))

    own = replace(entry, terms=as_one(entry.terms))
    try:
        for other in evening.live:
            terms = as_one(other.summary.terms)
            if other.row != match.stored.row and terms != other.summary.terms:
                append(load(other, evening), Settings(fresh_id(), entry.at, terms))
        if own != entry:
            Tally(match.tally.game, match.tally.setup, [*match.tally.entries, own])
    except Impossible as problem:
        one, other_one = (evening.names[id] for id in next(iter(entry.merged.items())))
        raise Impossible("two_people", "players", one=one, other=other_one) from problem
    return own


def _step_in_other_matches(match: Match, step: Entry, merge: Settings) -> None:
    """A merge's Undo or Redo reaches the seats that it joined there.

    Where play has gone on, an Undo would part their payments but not their points.
    """

    def joins(entry: Entry | None) -> bool:
        return isinstance(entry, Settings) and entry.at == merge.at and not entry.merged

    for stored in match.evening.live:
        if stored.row != match.stored.row and not stored.summary.damaged:
            other = load(stored, match.evening)
            if joins(other.tally.to_undo if isinstance(step, Undo) else other.tally.to_redo):
                append(other, replace(step, id=fresh_id()))
            elif isinstance(step, Undo) and any(map(joins, other.tally.standing)):
                raise Conflict("played_on_as_one")


def _record_cash(key: str, form: EntryForm) -> bool:
    """Payments are the evening's, so that nothing done to a match can change them."""
    evening = open_evening(key, writing=True)
    form.require_readable()
    if any(form.id.needed in (made.id, made.taken_back) for made in evening.payments):
        return False
    if form.version.data is not None:
        _require_version(open_match(key), form.version.data)
    if payments := list(CASH[form.type.data](form.values).payments(form.id.needed, evening)):
        store().evenings.keep(evening.row, payments)
        store().evenings.changed(evening.row)
    return bool(payments)


def won_earlier(match: Match, change: Entry) -> tuple[Round, Conflict] | None:
    """If with this change the match was won before its last round: the first one too many."""
    tally = match.tally
    names = {**tally.names, **(change.names if isinstance(change, Settings) else {})}
    changed = Tally(tally.game, tally.setup, [*tally.entries, change], names)
    if not changed.won_earlier or changed.won_earlier == tally.won_earlier:
        return None
    played, side = changed.won_earlier
    facts = {"name": changed.side_names[side], "round": _(match.view.round_name, number=played)}
    return changed.rounds[played], Conflict("won_earlier", "if_won_earlier", **facts)


def _require_version(match: Match, version: int | None) -> None:
    if version is not None and version != (now := match.tally.version):
        raise Conflict("outdated", "version", news=match.news.since(version), version=now)


def _require_current(match: Match, form: EntryForm, sent: str) -> None:
    tally, marks = match.tally, match.view.marks
    changes = changes_since(match, form.anyway.data or form.after.data, sent, form.round.data)
    _require_version(match, form.version.data)
    if changes is None:
        return
    counts = sent == Mark.type and marks and form.values.keys() & marks.counts
    if counts and (last := tally.last_change_for(Mark)) and score_of(tally.entries[last - 1]):
        changes += " " + _("If it is missing there, correct that deal.")
    raise Conflict("outdated", "version", news=changes, version=tally.version)


def _with_later_rounds(match: Match, form: EntryForm, entry: Entry) -> Entry:
    """A page asks. A program that does not say has always kept them."""
    choice = form.if_won_earlier.data or (
        "ask" if form.after.data or "seen" in form.values else "keep"
    )
    if choice == "keep" or not isinstance(entry, Correction):
        return entry
    if not (found := won_earlier(match, entry)):
        return entry
    if choice == "ask":
        raise found[1]
    return replace(entry, remove_from=found[0].id)
