"""A field that the player has left as it was shown follows the match's marks.

A page says what it showed in each such field as `seen_NAME`. This is the rule's only home: scripts
just put the answer into the form.
"""

from referee.forms.fields import FormData
from referee.forms.question import Question
from referee.web.matches import Match


def caught_up(values: FormData, marks: dict[str, str]) -> FormData:
    """A count has a box for each side, and each follows on its own."""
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
