"""Bringing back a match, an evening, or all that a browser saved."""

from collections import Counter

from flask import current_app, flash, request, url_for

from referee.files import checking, export, merge
from referee.files.merge import Outcome, Saved
from referee.files.upgrade import without_wrong_guesses
from referee.games import GAMES
from referee.match.values import now
from referee.rules.problems import Unreadable
from referee.store.rows import StoredEvening
from referee.store.visits import Visit
from referee.web import matches, session
from referee.web.http import bodies
from referee.web.matches import store
from referee.wording.figures import amount
from referee.wording.language import _, ngettext


def as_new_evening(raw: bytes) -> str:
    """Gives the key of its newest match."""
    with current_app.extensions["throttle"].turn_to_import():
        format, evenings = _read(raw)
        one = format != export.COLLECTION and len(evenings) == 1
        if not one or all(version.deleted for version in evenings[0].versions):
            raise Unreadable("not_an_export", "format")
        row = store().evenings.add(evenings[0].id, imported=now())
        merge.merge(store(), row, evenings[0])
        return store().evenings.at(row).newest.key


def merge_and_tell(raw: bytes) -> str:
    """Gives the page to go on to."""
    with current_app.extensions["throttle"].turn_to_import():
        format, evenings = _read(raw)
        outcomes, keys = _merge_in(format, evenings)
    _tell(outcomes)
    if outcomes[Outcome.DIFFERS]:
        return url_for("evening.versions", key=keys[0])
    if format == export.COLLECTION or not keys:
        return url_for("history.page")
    return url_for("match.scoreboard", key=keys[0])


def _tell(outcomes: Counter[Outcome]) -> None:
    if count := outcomes[Outcome.RESTORED]:
        flash(ngettext("%(num)s match restored.", "%(num)s matches restored.", count))
    elif outcomes[Outcome.UPDATED]:
        flash(_("Names and payments are up to date."))
    if count := outcomes[Outcome.DELETED] + outcomes[Outcome.STAYS_DELETED]:
        flash(
            ngettext(
                "%(num)s match has been deleted. History can restore it.",
                "%(num)s matches have been deleted. History can restore them.",
                count,
            )
        )
    if outcomes.keys() <= {Outcome.KNOWN}:
        flash(_("All of that is already here."))


def _tell_what_moved_money(before: StoredEvening, after: StoredEvening) -> None:
    """What the other phone has decided, and no scoreboard shows."""
    restaked = (m.id for m in before.paying if before.stake(m.id) != after.stake(m.id))
    for stake in sorted(set(map(after.stake, restaked))):
        flash(_("A point is now worth %(amount)s.", amount=amount(stake)))
    was = {match.summary.id: match.row for match in before.live}
    if any(was.get(match.summary.id, match.row) != match.row for match in after.live):
        flash(_("The other phone’s version goes on. This phone’s is among the deleted matches."))


def _merge_in(format: str, evenings: list[Saved]) -> tuple[Counter[Outcome], list[str]]:
    """Into this browser's evenings. Gives a key for each, those with two versions first."""
    outcomes, keys = Counter[Outcome](), list[str]()
    session.identity()
    for saved in evenings:
        if not (visit := _place_for(saved)):
            continue
        saved = without_wrong_guesses(saved, before := store().evenings.at(visit.row))
        found = (
            merge.merge(store(), visit.row, saved) if visit.can_write else Counter([Outcome.KNOWN])
        )
        evening = store().evenings.at(visit.row, visit.can_write)
        _tell_what_moved_money(before, evening)
        shown = evening.newest
        if format == export.MATCH:  # which was chosen by itself, and so is wanted
            if found.pop(Outcome.STAYS_DELETED, 0):
                matches.restore(store().matches.at(saved.versions[0].row).key)
                evening, found[Outcome.RESTORED] = store().evenings.at(visit.row), 1
            own = (m for m in evening.live if m.summary.id == saved.versions[0].tally.setup.id)
            shown = next(own, evening.newest)
        outcomes += found
        keys.insert(0 if found[Outcome.DIFFERS] else len(keys), shown.key)
    return outcomes, keys


def _place_for(saved: Saved) -> Visit | None:
    """An evening that this browser only watches will do if it has all that the file has."""
    visits = session.visits()
    copies = visits.copies_of(saved.id, {version.tally.setup.id for version in saved.versions})
    for copy in sorted(copies, key=lambda copy: not copy.can_write):
        if copy.can_write or not merge.adds_to(store(), copy.row, saved):
            return copy
    if not saved.versions:
        return None
    with store().writing():
        visits.add(visit := Visit(store().evenings.add(saved.id, imported=now()), True, True))
    return visit


def _read(raw: bytes) -> tuple[str, list[Saved]]:
    """The parsed file is let go here, since it takes as much memory as what it holds."""
    evenings = checking.read(file := bodies.read_export(raw), GAMES)
    current_app.extensions["throttle"].admit(request.remote_addr)
    return file["format"], evenings
