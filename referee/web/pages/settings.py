"""Names and target, and the match's title, date and stake."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import BooleanField, HiddenField, IntegerField, ValidationError
from wtforms.validators import DataRequired, Optional

from referee.forms.fields import Parsed
from referee.forms.terms import TermsForm, as_form_data, require_one_ending
from referee.match.log import Terms, require_terms, same_person
from referee.match.tally import Tally
from referee.rules.problems import Impossible
from referee.web.matches import Match, open_match
from referee.web.rendering import (
    first_error,
    render,
    validating,
)
from referee.web.saving import Refusal, save
from referee.wording.language import _

blueprint = Blueprint("settings", __name__, url_prefix="/m/<key>")


class SettingsForm(FlaskForm, TermsForm):
    match: Match
    result: Terms
    asks_to_swap = False

    id = HiddenField(validators=[DataRequired()])
    seen = IntegerField(validators=[Optional()])  # the version that the form showed
    swap = BooleanField()

    def validate_players(self, _players: Parsed) -> None:
        tally = self.match.tally
        with validating():
            require_one_ending(self)
            shown = Tally(tally.game, tally.setup, tally.entries[: self.seen.data]).terms
            self.result = merged(shown, self.changed(tally.game, shown), tally)
            if (name := self.moved(self.result)) and not self.swap.data:
                self.asks_to_swap = True
                raise Impossible("swaps_scores", "players", text=name)
            require_terms(tally.game, self.result, seated=len(tally.terms.players))

    def moved(self, terms: Terms) -> str | None:
        """A player whose name would stand over another side's points."""
        tally = self.match.tally
        sides = {same_person(name): at % tally.sides for at, name in enumerate(tally.terms.players)}
        for seat, name in enumerate(terms.players):
            if tally.entries and sides.get(same_person(name)) not in (None, seat % tally.sides):
                return name
        return None


@blueprint.route("/settings", methods=["GET", "POST"])
def page(key: str) -> ResponseReturnValue:
    form, match = SettingsForm(), open_match(key, writing=True)
    form.match = match
    refusal = None
    if form.validate_on_submit():
        entry = as_form_data(form.result)
        entry.update({"id": form.id.data or "", "type": "settings"})
        entry["if_won_earlier"] = request.form.get("if_won_earlier", "ask")
        if form.result == match.tally.terms or not (refusal := save(key, entry)):
            return redirect(url_for("scoreboard.page", key=key), 303)
    elif error := first_error(form):
        refusal = Refusal("invalid", error, 422)
    tally = match.tally
    values = request.form or request.args or as_form_data(tally.terms)
    shown: dict[str, Any] = {"match": match, "form": form, "values": values}
    if refusal and refusal.code == "won_earlier":
        return render("match/settings.html", asking=refusal.message, **shown)
    return render("match/settings.html", refusal, **shown)


def merged(shown: Terms, sent: Terms, tally: Tally) -> Terms:
    """Only what was changed on the form, so that it puts back nothing of another phone's."""
    edited: dict[str, Any] = {}
    for names in (("target", "hands", "final"), ("dealer",), ("title",), ("date",), ("stake",)):
        if any(getattr(sent, name) != getattr(shown, name) for name in names):
            edited |= {name: getattr(sent, name) for name in names}
    players = list(tally.terms.players)
    for at, (old, new) in enumerate(zip(shown.players, sent.players, strict=True)):
        if old == new:
            continue
        # A newcomer's arrival may have been undone, and their place given to another.
        if at >= len(tally.setup.terms.players) and players[at : at + 1] not in ([old], [new]):
            raise ValidationError(_("%(name)s is no longer in this match.", name=old))
        players[at] = new
    return replace(tally.terms, players=tuple(players), **edited)
