"""New match, and Rematch."""

from dataclasses import replace

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import HiddenField

from referee.forms import fields
from referee.forms.fields import FormData, Parsed
from referee.forms.terms import (
    MOST_PLAYERS,
    TermsForm,
    as_form_data,
    fresh_id,
    now,
    require_one_ending,
)
from referee.games import GAMES
from referee.games.view import GameView
from referee.match.log import Terms, same_person
from referee.rules.game import Game
from referee.web import session
from referee.web.links import as_query
from referee.web.matches import ANY_GAME, Match, create, open_match, store
from referee.web.rendering import first_error, validating
from referee.wording.language import _

blueprint = Blueprint("new_match", __name__)

MATCHES_THAT_SUGGEST_NAMES = 10


class NewMatchForm(FlaskForm, TermsForm):
    game: Game

    id = HiddenField()  # a form sent twice starts one match
    seats = Parsed(fields.number(2, MOST_PLAYERS), blank=2)

    def validate_seats(self, seats: Parsed) -> None:
        names = enumerate((self.players.data or ())[: seats.data], 1)
        self.players.data = tuple(name or _("Player %(number)s", number=n) for n, name in names)
        with validating():
            require_one_ending(self)
            rules = fields.read_rules(request.form, self.game.house)
            self.result = self.setup(self.game, rules)


@blueprint.route(f"/{ANY_GAME}/new", methods=["GET", "POST"])
def page(game: str) -> ResponseReturnValue:
    view, form, browser = GAMES[game], NewMatchForm(), session.identity()
    form.game = view.game
    if form.validate_on_submit():
        session.remember_rules(game, replace(view.game.house, **form.result.rules))
        token = f"{browser}:{form.id.data}" if form.id.data else None
        return _open(create(form.result, token=token))
    recent = [m for m in session.matches()[:MATCHES_THAT_SUGGEST_NAMES] if not m.damaged]
    known = {same_person(name): name for match in recent for name in match.tally.terms.players}
    values = FormData(request.form or request.args)
    if "players" not in values:  # a preset's link names only rules
        values.update(_as_last_time(view, recent, with_rules=not request.args))
    return render_template(
        "new_match.html", view=view, values=values, known=known.values(), alert=first_error(form)
    ), 422 if form.errors else 200


@blueprint.post("/m/<key>/rematch")
def rematch(key: str) -> ResponseReturnValue:
    """Every phone that asks gets the same rematch, until that one is over too."""
    with store().writing():
        match = open_match(key, writing=True)
        while later := match.rematch:
            if not later.tally.over:
                return _open(later.key)
            match = later
        tally = match.tally
        terms = replace(tally.agreed_terms, dealer=tally.dealer)
        setup = replace(tally.setup, terms=terms, started=now(), id=fresh_id())
        return _open(create(setup, after=match))


def _open(key: str) -> ResponseReturnValue:
    return redirect(url_for("scoreboard.page", key=key), 303)


def _as_last_time(view: GameView, recent: list[Match], with_rules: bool) -> FormData:
    players = recent[0].tally.terms.players if recent else ()
    terms, rules = Terms(players, view.game.target, view.game.hands), session.own_rules(view.name)
    if last := next((match.tally for match in recent if match.view is view), None):
        terms, rules = last.agreed_terms, as_query(last.rules.changes())
    values = as_form_data(terms)
    values["seats"] = str(len(terms.players))
    if with_rules:
        values.update(rules)
    return values
