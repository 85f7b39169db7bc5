"""The people of this browser's matches, ranked, and correcting a name in all of them."""

from collections.abc import Iterator

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.forms.fields import FormData
from referee.forms.terms import fresh_id
from referee.match import limits
from referee.match._evening import standings
from referee.match.log import same_person
from referee.rules.checks import require_text
from referee.rules.problems import Problem
from referee.web import recording, session
from referee.web.matches import Match, store, without_copies
from referee.wording.language import _, ngettext, prose
from referee.wording.problems import sentence

blueprint = Blueprint("records", __name__, url_prefix="/records")


class NotRenamed(Exception):
    """Says why, in words."""


@blueprint.get("")
def page() -> ResponseReturnValue:
    people = standings(match.tally for match in _readable(without_copies(session.matches())))
    paid = any(person.balance for person in people)
    by_balance = paid and request.args.get("by") == "balance"
    if by_balance:
        people = sorted(people, key=lambda person: -person.balance)
    scores = [person.balance if by_balance else person.won for person in people]
    rows = [(scores.index(score) + 1, person) for score, person in zip(scores, people, strict=True)]
    return render_template("records.html", rows=rows, paid=paid, by_balance=by_balance)


@blueprint.route("/name", methods=["GET", "POST"])
def name() -> ResponseReturnValue:
    old, new, alert = request.args.get("of", ""), request.form.get("name", ""), None
    known = {
        same_person(name): name
        for match in _readable(session.matches()[::-1])
        for name in match.tally.terms.players
    }
    if not known.pop(same_person(old), None):
        flash(_("That name is no longer in your matches."))
        return redirect(url_for(".page"), 303)
    if request.method == "POST":
        try:
            _report(*_rename(old, " ".join(new.split())))
            return redirect(url_for(".page"), 303)
        except Problem as problem:
            alert = sentence(problem)
        except NotRenamed as refusal:
            alert = str(refusal)
    shown = {"old": old, "new": new if alert else old, "others": sorted(known.values())}
    return render_template("rename.html", alert=alert, **shown), 422 if alert else 200


def _readable(matches: list[Match]) -> Iterator[Match]:
    """Afresh, so that no tally is kept in memory."""
    return (match for match in (Match(each.stored) for each in matches) if not match.damaged)


def _rename(old: str, new: str) -> tuple[int, int]:
    """In every match or in none. Gives how many were changed, and how many are only watched."""
    if not require_text(new, "players", limits.NAME_LENGTH):
        raise NotRenamed(_("Type the name."))
    changed, watched, entry_id = 0, 0, fresh_id()
    with store().writing():
        for match in _readable(session.matches()):
            before = match.tally.terms.players
            after = tuple(new if same_person(name) == same_person(old) else name for name in before)
            if after == before:
                continue
            if len(set(map(same_person, after))) < len(after):
                why = _(
                    "%(one)s and %(other)s both played in one match, so they are two people.",
                    one=old,
                    other=new,
                )
                raise NotRenamed(prose([why, _("Nothing was changed.")]))
            if match.stored.can_write:
                entry = FormData({"id": [entry_id], "type": ["settings"], "players": [*after]})
                recording.record(match.key, entry)
                changed += 1
            else:
                watched += 1
    return changed, watched


def _report(changed: int, watched: int) -> None:
    if changed:
        flash(ngettext("Renamed in %(num)s match.", "Renamed in %(num)s matches.", changed))
    if watched:
        flash(
            ngettext(
                "%(num)s match keeps the old name, because this phone only watches it.",
                "%(num)s matches keep the old name, because this phone only watches them.",
                watched,
            )
        )
