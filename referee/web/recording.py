"""Adding an entry to a match, exactly once and on the deal that it was meant for."""

from collections.abc import Callable
from dataclasses import replace

from referee.match.entries import Correction, Entry, Mark, score_of
from referee.match.tally import Conflict, Round, Tally
from referee.web.entry_forms import EntryForm
from referee.web.match import Match
from referee.web.matches import open_match, store
from referee.web.staleness import changes_since
from referee.wording.language import _

Reading = Callable[[Match], Entry]


def record(
    key: str, form: EntryForm, kind: type[Entry] | None = None, read: Reading | None = None
) -> tuple[Match, bool]:
    """The match afterwards, and whether the entry was new to it.

    A page that has a form of its own gives the `kind` of entry, and how to `read` it.
    """
    with store().writing():
        match = open_match(key, writing=True)
        if match.tally.has(form.id.needed):
            return match, False
        form.require_readable()
        sent = kind.type if kind else form.type.needed
        _require_current(match, form, sent)
        match.tally.require_room_for(match.kind_of(sent))
        append(match, _with_later_rounds(match, form, (read or form.entry)(match)))
    return match, True


def append(match: Match, entry: Entry) -> None:
    match.tally.require_room_for(type(entry))
    match.tally.apply(entry)
    store().append(match.stored.id, match.tally.version, entry)


def won_earlier(match: Match, change: Entry) -> tuple[Round, Conflict] | None:
    """If with this change the match was won before its last round: the first one too many."""
    tally = match.tally
    changed = Tally(tally.game, tally.setup, [*tally.entries, change])
    if not changed.won_earlier or changed.won_earlier == tally.won_earlier:
        return None
    played, side = changed.won_earlier
    facts = {"name": changed.side_names[side], "round": _(match.view.round_name, number=played)}
    return changed.rounds[played], Conflict("won_earlier", "if_won_earlier", **facts)


def _require_current(match: Match, form: EntryForm, sent: str) -> None:
    tally, marks = match.tally, match.view.marks
    changes = changes_since(match, form.anyway.data or form.after.data, sent, form.round.data)
    if form.version.data not in (None, tally.version):
        changes = match.news.since(form.version.data)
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
