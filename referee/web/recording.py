"""Turning what a player submits into one entry of a match, exactly once."""

from dataclasses import replace

from referee.forms import fields
from referee.forms.fields import Form, FormData, Parsed
from referee.forms.terms import TermsForm, now
from referee.match import limits
from referee.match.log import Entry
from referee.match.tally import Conflict
from referee.rules.checks import require_text
from referee.rules.problems import Unreadable
from referee.web.matches import Match, open_match, store
from referee.wording import news

ROUND_TYPES = ("points", "score")
TYPES = (*ROUND_TYPES, "amend", "remove", "undo", "redo", "settings", "abandon")


class EntryForm(Form):
    id = Parsed(lambda text: require_text(text, "id", limits.ID_LENGTH))
    version = Parsed(fields.number(0, 999_999_999))
    type = Parsed(str)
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
        blank = Entry(form.id.needed, _logged_type(form.type.needed, match), now())
        if form.version.data not in (None, tally.version):
            raise Conflict(
                "outdated",
                "version",
                news=news.since(tally, form.version.data),
                version=tally.version,
            )
        tally.require_room_for(blank.type)
        entry = _filled(blank, match, form, values, amendment)
        tally.apply(entry)
        store().append(match.stored.id, tally.version, entry)
    return match, True


def _logged_type(sent: str, match: Match) -> str:
    moves = match.view.follower.forms if match.view.follower else ()
    if sent not in (*TYPES, *moves):
        raise Unreadable("not_a_choice", "type", text=sent, allowed=(*TYPES, *moves))
    return "round" if sent in ROUND_TYPES else "move" if sent in moves else sent


def _filled(
    entry: Entry, match: Match, form: EntryForm, values: FormData, amendment: FormData | None
) -> Entry:
    if entry.type == "round":
        return _scored(entry, form.type.data, match, values)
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
        return replace(entry, round=form.round.needed)
    if entry.type == "settings":
        return replace(entry, terms=TermsForm(values).changed(match.view.game, match.tally.terms))
    return entry


def _scored(entry: Entry, kind: str, match: Match, values: FormData) -> Entry:
    if kind == "points":
        values = FormData({"way": ["points"], "points": values.getlist("points")})
    question = match.view.score(values, match.tally)
    return replace(entry, score=question.settle(), inputs=question.inputs)
