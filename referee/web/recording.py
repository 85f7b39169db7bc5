"""Turning what a player submits into one entry of a match, exactly once."""

import secrets
import sqlite3
from contextlib import suppress
from dataclasses import replace

from referee.forms import fields
from referee.forms.fields import Form, FormData, Parsed
from referee.forms.payments import AdjustmentForm
from referee.forms.question import Question
from referee.forms.terms import TermsForm, now
from referee.match import limits
from referee.match.log import Entry
from referee.match.tally import Conflict
from referee.rules.checks import require_text
from referee.rules.marks import NONE
from referee.rules.problems import Problem, Unreadable
from referee.web.catching_up import (
    comes_after_its_score,
    filled_in,
    require_not_noted,
    with_newer_counts,
)
from referee.web.matches import Match, open_match, store
from referee.wording import news
from referee.wording.language import _

ROUND_TYPES = ("points", "score")


class EntryForm(Form):
    id = Parsed(lambda text: require_text(text, "id", limits.ID_LENGTH))
    version = Parsed(fields.number(0, 999_999_999))
    after = Parsed(str)  # a page's narrower check: see `Match.basis`
    anyway = Parsed(str)  # the same, from the button that saves on top of what has changed
    type = Parsed(str)
    later = Parsed(fields.switch)  # remove every later round too
    round = Parsed(fields.number(0, 999_999_999))


def record(key: str, values: FormData, amendment: FormData | None = None) -> tuple[Match, bool]:
    """The match afterwards, and whether the entry was new to it."""
    form = EntryForm(values)
    with store().writing():
        match = open_match(key, writing=True)
        tally = match.tally
        if tally.has(form.id.data):
            return match, False
        form.require_readable()
        blank = Entry(form.id.needed, match.logged_type(form.type.needed), now())
        after = form.anyway.data or form.after.data
        changes = match.news_for(after, form.type.data, form.round.data)
        if form.version.data not in (None, tally.version):
            changes = news.since(tally, form.version.data, match.view.measure)
        if changes is not None:
            if blank.type == "mark" and comes_after_its_score(values, match):
                changes += " " + _("If it is missing there, correct that deal.")
            raise Conflict("outdated", "version", news=changes, version=tally.version)
        tally.require_room_for(blank.type)
        _append(match, _filled(blank, match, form, values, amendment))
    return match, True


def note(key: str, asked: type[Question], values: FormData) -> None:
    """Marks what a form says of the deal in progress, where that is new and possible."""
    with suppress(Problem, sqlite3.DatabaseError), store().writing():
        match = open_match(key)
        question = filled_in(asked, values, match)[0]
        known, form = match.known, match.view.marks
        new = {
            name: text or NONE for name, text in question.noted().items() if text != known.get(name)
        }
        current = match.news_for(values.get("after"), "score") is None
        if form and new and current and match.takes_marks:
            match.tally.require_room_for("mark")
            mark = form(FormData(new), match.tally).kept()
            _append(match, Entry(secrets.token_hex(12), "mark", now(), mark))


def _append(match: Match, entry: Entry) -> None:
    match.tally.apply(entry)
    store().append(match.stored.id, match.tally.version, entry)


def _filled(
    entry: Entry, match: Match, form: EntryForm, values: FormData, amendment: FormData | None
) -> Entry:
    if entry.type == "round":
        # Saved on top of another phone's score, the form is not the deal that the marks describe.
        counted = values if form.anyway.data else with_newer_counts(values, match.known)
        return _scored(entry, form.type.data, match, counted)
    if entry.type == "move" and match.view.follower:
        inputs, score = match.view.follower.record(form.type.data, values, match.tally)
        return replace(entry, inputs=inputs, score=score)
    if entry.type == "amend":
        amended = replace(entry, round=match.tally.round(form.round.needed).id)
        if amendment is None:  # a page sends the new score beside the entry's own fields
            if "way" not in values:
                raise Unreadable("missing", "with")
            return _scored(amended, "score", match, values)
        kind = amendment.get("type", "")
        if kind not in ROUND_TYPES:
            raise Unreadable("not_a_choice", "with", text=kind, allowed=ROUND_TYPES)
        return _scored(amended, kind, match, amendment)
    if entry.type == "remove":
        return replace(
            entry, round=form.round.needed, inputs={"later": "true"} if form.later.data else {}
        )
    if entry.type == "adjust":
        adjustment = AdjustmentForm(values, match.tally)
        score, note = adjustment.ask().score, adjustment.note.data
        return replace(entry, score=score, inputs={"note": note} if note else {})
    if entry.type == "mark" and match.view.marks:
        require_not_noted(values, match)
        return replace(entry, inputs=match.view.marks(values, match.tally).kept())
    if entry.type == "settings":
        tally = match.tally
        terms = TermsForm(values).changed(match.view.game, tally.terms)
        if tally.moves and terms.dealer != tally.terms.dealer:
            dealer = (tally.dealer + terms.dealer - tally.terms.dealer) % len(terms.players)
            entry = replace(entry, inputs={"move": "dealer", "dealer": str(dealer)})
        return replace(entry, terms=terms)
    return entry


def _scored(entry: Entry, kind: str, match: Match, values: FormData) -> Entry:
    if kind == "points":
        values = FormData({"way": ["points"], "points": values.getlist("points")})
    question = match.view.score(values, match.tally)
    return replace(entry, score=question.settle(), inputs=question.inputs)
