"""Whether a form still belongs to the match as it stands, and how it catches up with the marks.

A form sends a token as `after`, and says what it showed in each marked field as `seen_NAME`.
"""

import re

from referee.forms.fields import FormData
from referee.forms.question import Question
from referee.match.entries import Adjust, Amend, Scored
from referee.web.match import Match
from referee.wording.language import _


def staleness_token(match: Match, sent: str, round_id: int | None = None) -> str:
    return f"#{match.tally.last_change_for(match.kind_of(sent), round_id)}"


def changes_since(
    match: Match, token: str | None, sent: str, round_id: int | None = None
) -> str | None:
    """An entry that waited in line on a phone has the id of the one before it for a token."""
    tally, kind = match.tally, match.kind_of(sent)
    version = tally.last_change_for(kind, round_id)
    if not token or token in (f"#{version}", version and tally.entries[version - 1].id):
        return None
    seen = re.fullmatch(r"#([0-9]{1,9})", token)
    if seen or token == "#" or tally.has(token):
        last_seen = int(seen[1]) if seen else tally.version - 1
        # These do not change a new round's token, so they may be older than its form.
        return match.news.since(last_seen, round_id, (Amend, Adjust) if kind is Scored else ())
    return _("The entry before this one was not saved.")


def caught_up(values: FormData, marks: dict[str, str]) -> FormData:
    """A field left as it was shown follows the marks. Each box of a count does so on its own."""
    newer = FormData(values)
    for name, mark in marks.items():
        if (seen := values.get(f"seen_{name}")) is None:
            continue
        own, old, new = values.getlist(name) or [""], [seen], [mark]
        if len(own) > 1:
            old, new = seen.split(), mark.split()
        if len(own) == len(old) == len(new):
            boxes = zip(own, old, new, strict=True)
            newer.setlist(name, [now if text == then else text for text, then, now in boxes])
        newer[f"seen_{name}"] = mark
    return newer


def filled_in(form: type[Question], values: FormData, match: Match) -> Question:
    """An address that names neither a field nor what was seen in it has left it untouched."""
    known, shown = match.known, FormData(values)
    for name in form.marked:
        shown.setdefault(f"seen_{name}", "")
    marks = {name: known.get(name, "") for name in form.marked}
    question = form(caught_up(shown, marks), match.tally)
    question.known = known
    return question
