"""New match, and Rematch."""

from dataclasses import replace
from itertools import count

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import HiddenField

from referee.forms import fields
from referee.forms.fields import FormData, Parsed
from referee.forms.terms import TermsForm, as_form_data, now, require_one_ending
from referee.games import GAMES
from referee.games.view import GameView
from referee.match.log import Terms, same_person
from referee.rules.game import Game
from referee.web import session
from referee.web.matches import ANY_GAME, Match, create, open_match
from referee.web.rendering import first_error, validating
from referee.wording.language import _

blueprint = Blueprint("new_match", __name__)

MATCHES_THAT_SUGGEST_NAMES = 10


class NewMatchForm(FlaskForm, TermsForm):
    game: Game

    id = HiddenField()  # a form sent twice starts one match
    seats = Parsed(fields.number(2, 4), blank=2)

    def validate_seats(self, seats: Parsed) -> None:
        names = enumerate((self.players.data or ())[: seats.data], 1)
        self.players.data = tuple(name or _("Player %(number)s", number=n) for n, name in names)
        with validating():
            require_one_ending(self)
            rules = fields.read_switches(request.form, self.game.house.switches())
            self.result = self.setup(self.game, rules)


@blueprint.route(f"/{ANY_GAME}/new", methods=["GET", "POST"])
def page(game: str) -> ResponseReturnValue:
    view, form, browser = GAMES[game], NewMatchForm(), session.identity()
    form.game = view.game
    if form.validate_on_submit():
        token = f"{browser}:{form.id.data}" if form.id.data else None
        return _open(create(form.result, token=token))
    recent = [m for m in session.matches()[:MATCHES_THAT_SUGGEST_NAMES] if not m.damaged]
    known = {same_person(name): name for match in recent for name in match.tally.terms.players}
    values = request.form or request.args or _as_last_time(view, recent)
    return render_template(
        "new_match.html", view=view, values=values, known=known.values(), alert=first_error(form)
    ), 422 if form.errors else 200


@blueprint.post("/m/<key>/rematch")
def rematch(key: str) -> ResponseReturnValue:
    match = open_match(key, writing=True)
    tally = match.tally
    setup = replace(tally.setup, terms=replace(tally.terms, dealer=tally.dealer), started=now())
    # The token gives every phone that asks the same rematch, until that one is over too.
    keys = (create(setup, token=f"rematch:{key}:{tally.version}:{again}") for again in count())
    return _open(next(made for made in keys if open_match(made).tally.winner is None))


def _open(key: str) -> ResponseReturnValue:
    return redirect(url_for("scoreboard.page", key=key), 303)


def _as_last_time(view: GameView, recent: list[Match]) -> FormData:
    players = recent[0].tally.terms.players if recent else ()
    terms, rules = Terms(players, view.game.target, view.game.hands), {}
    if last := next((match.tally for match in recent if match.view is view), None):
        terms, rules = last.terms, last.rules.switches()
    values = as_form_data(terms)
    values.update({name: fields.spelt(rule) for name, rule in rules.items()})
    values["seats"] = str(len(terms.players))
    return values
