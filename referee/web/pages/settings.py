"""Names and target."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import HiddenField
from wtforms.validators import DataRequired

from referee.forms.fields import Parsed
from referee.forms.terms import TermsForm, as_form_data
from referee.web import recording
from referee.web.matches import Match, open_match
from referee.web.rendering import first_error, validating

blueprint = Blueprint("settings", __name__, url_prefix="/m/<key>")


class SettingsForm(FlaskForm, TermsForm):
    match: Match

    id = HiddenField(validators=[DataRequired()])

    def validate_players(self, _players: Parsed) -> None:
        with validating():
            self.changed(self.match.view.game, self.match.tally.terms)


@blueprint.route("/settings", methods=["GET", "POST"])
def page(key: str) -> ResponseReturnValue:
    form, match = SettingsForm(), open_match(key, writing=True)
    form.match = match
    if form.validate_on_submit():
        recording.record(key, request.form)
        return redirect(url_for("scoreboard.page", key=key), 303)
    values = request.form or request.args or as_form_data(match.tally.terms)
    return render_template(
        "match/settings.html", match=match, view=match.view, values=values, alert=first_error(form)
    ), 422 if form.errors else 200
