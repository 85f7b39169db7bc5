"""Starting a match, and changing who plays it and to what end."""

from dataclasses import replace
from functools import partial
from typing import Any

from flask import Blueprint, abort, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from referee.forms import fields
from referee.forms.fields import FormData
from referee.forms.line_up import LineUp, seating_order
from referee.forms.terms import (
    SettingsForm,
    as_form_data,
    fresh_id,
    now,
)
from referee.games import GAMES
from referee.games.view import GameView
from referee.match import limits
from referee.match.entries import Adjust, End, Reseat, Settings
from referee.match.tally import Conflict, Tally
from referee.match.terms import Terms, require_points
from referee.rules.game import Score
from referee.rules.problems import Problem, Unreadable
from referee.web import session
from referee.web.entry_forms import change_of
from referee.web.links import as_query
from referee.web.match import Match
from referee.web.matches import ANY_GAME, create, newest, open_match, store
from referee.web.screens import (
    leave,
    render,
    save,
)
from referee.web.seating import TableForm, recent_matches, sent
from referee.wording.language import _

blueprint = Blueprint("setup", __name__)

ENDINGS = ("target", "hands", "endless")


@blueprint.route(f"/{ANY_GAME}/new", methods=["GET", "POST"])
def new_match(game: str) -> ResponseReturnValue:
    view, values, browser = GAMES[game], sent(), session.identity()
    after = _last_played(open_match(values["after"], writing=True)) if values.get("after") else None
    recent = [after, *recent_matches()] if after else recent_matches()
    seating = TableForm(values, recent, LineUp.of(recent[0].tally) if recent else LineUp())
    seating.follow_game("setup.new_match")
    places = values.get("seats", type=int)
    places = places if places and places in view.game.seats else view.places
    if seating.confirmed:
        try:
            return _open(_start(view, seating, places, after, browser))
        except Problem as problem:
            seating.refuse(problem)
    elif request.method == "GET":
        if after and (later := newest(after)):
            _join(later)
        if "seats" not in values:  # which the form itself always sends
            _fill_as_last_time(values, view, recent)
    rules = seating.rules(view)
    back = after and url_for("match.scoreboard", key=after.key)
    shown = {"rules": rules, "game": view.game.under(rules), "places": places, "back": back}
    return seating.draw("new_match.html", view=view, **shown)


@blueprint.post("/m/<key>/rematch")
def rematch(key: str) -> ResponseReturnValue:
    """Every phone that asks gets the same rematch, until that one is over too."""
    with store().writing():
        match = _last_played(open_match(key, writing=True))
        if later := newest(match):
            return _open(later.key)
        tally = match.tally
        if not tally.over:
            flash(_("This match is not over yet."))
            return _open(match.key)
        agreed, names = tally.agreed_terms, LineUp.of(tally).names
        terms = Terms(names, agreed.target, agreed.hands, tally.seated.index(tally.dealer))
        terms = replace(terms, stake=agreed.stake, title=agreed.title)
        setup = replace(tally.setup, terms=terms, started=now(), id=fresh_id())
        return _open(create(setup, after=match))


def _start(
    view: GameView, seating: TableForm, places: int, after: Match | None, browser: str
) -> str:
    seats = view.game.under(seating.rules(view)).seats
    numbers = range(1, (places if places in seats else seats[0]) + 1)
    setup = seating.setup(view, nameless=[_("Player %(number)s", number=n) for n in numbers])
    form_id = seating.values.get("id")  # a form sent twice starts one match
    try:
        key = create(setup, after=after, token=f"{browser}:{form_id}" if form_id else None)
    except Conflict:
        if after and (later := newest(after)):
            _join(later)
        raise
    session.remember_rules(view.name, seating.rules(view))
    return key


def _last_played(match: Match) -> Match:
    """A phone may have slept through a match or two."""
    return later if (later := newest(match)) and later.tally.over else match


def _join(match: Match) -> None:
    flash(_("The next match had already been started. This is it."))
    leave(url_for("match.scoreboard", key=match.key))


def _open(key: str) -> ResponseReturnValue:
    return redirect(url_for("match.scoreboard", key=key), 303)


def _fill_as_last_time(values: FormData, view: GameView, recent: list[Match]) -> None:
    """Whatever the address leaves open. A result kept on paper says nothing of how to play."""
    usual = (None, None) if view.endless else (view.game.target, view.game.hands)
    terms, rules = Terms((), *usual), session.own_rules(view.name)
    tallies = (match.tally for match in recent if match.view is view)
    if last := next((tally for tally in tallies if tally.rounds or not tally.ended), None):
        terms, rules = last.agreed_terms, as_query(last.rules.changes())
    before = as_form_data(terms)
    if not values.keys() & ENDINGS:
        values.update({name: before[name] for name in ENDINGS})
    if not values.keys() & {"preset", *view.house}:
        values.update(rules)
    values.setdefault("stake", before["stake"])
    if not view.pages:
        values.setdefault("title", before["title"])


_read_total = fields.number(-limits.POINTS, limits.POINTS)


@blueprint.route("/paper", methods=["GET", "POST"])
def paper() -> ResponseReturnValue:
    values, recent, browser = sent(), recent_matches(), session.identity()
    usual = recent[0].view.name if recent else next(iter(GAMES))
    view = GAMES.get(values.get("game", usual)) or abort(404)
    seating = TableForm(values, recent, LineUp())
    seating.follow_game("setup.paper")
    if seating.confirmed:
        try:
            return redirect(url_for("match.scoreboard", key=_keep(view, seating, browser)), 303)
        except Problem as problem:
            seating.refuse(problem)
    rules = seating.rules(view)
    return seating.draw("paper.html", view=view, rules=rules, game=view.game.under(rules))


def _keep(view: GameView, seating: TableForm, browser: str) -> str:
    values = seating.values
    values["endless"] = "true"  # the totals decide, whatever the target was
    setup = seating.setup(view)
    tally = Tally(view.game, setup)
    # A total is named after the first of its side, so that it follows them round the table.
    typed = [values.get(f"total:{name}", "") for name in setup.terms.players[: tally.sides]]
    if not all(text.strip() for text in typed):
        raise Unreadable("missing", "points")
    points = tuple(map(_read_total, typed))
    require_points(tally.game, points, tally.sides, adjusting=True)
    entries = [Adjust(fresh_id(), now(), Score(points)), End(fresh_id(), now())]
    return create(setup, entries, token=f"{browser}:{values['id']}" if values.get("id") else None)


@blueprint.route("/m/<key>/players", methods=["GET", "POST"])
def players(key: str) -> ResponseReturnValue:
    match, values = open_match(key, writing=True), sent()
    tally, scoreboard = match.tally, url_for("match.scoreboard", key=key)
    if not tally.game.open_table:
        abort(404)
    if tally.over:
        flash(_("The match is over."))
        leave(scoreboard)
    before, order = LineUp.of(tally), seating_order(tally)
    seating = TableForm(values, [match, *recent_matches()], replace(before, dealer=None), order)
    names, dealer = seating.line_up.names, seating.line_up.dealer
    got_up = request.method == "POST" and seating.tap.startswith("leave:")
    if seating.confirmed or (got_up and len(names) in tally.game.seats):
        if names == before.names and dealer in (None, before.dealer):
            leave(scoreboard)
        entry = Reseat(values.get("id", ""), now(), names, dealer)
        if not (refusal := save(key, Reseat, lambda _match: entry)):
            leave(scoreboard)
        seating.refusal = refusal
        values.poplist("after")  # the refusal tells what has changed, so Done now means it
    scores = dict(zip(tally.players, tally.totals, strict=True))
    return seating.draw(
        "match/line_up.html", match=match, game=tally.game, before=before, scores=scores
    )


@blueprint.route("/m/<key>/settings", methods=["GET", "POST"])
def settings(key: str) -> ResponseReturnValue:
    match, refusal = open_match(key, writing=True), None
    values = FormData(request.values or as_form_data(match.tally.terms))
    if request.method == "POST" and not (refusal := save(key, Settings, partial(_changed, values))):
        return _open(key)
    shown: dict[str, Any] = {"match": match, "values": values, "refused": refusal and refusal.code}
    if refusal and refusal.code == "won_earlier":
        return render("match/settings.html", asking=refusal.message, **shown)
    return render("match/settings.html", refusal, **shown)


def _changed(values: FormData, match: Match) -> Settings:
    if (terms := SettingsForm(values).merged(match.tally)) == match.tally.terms:
        leave(url_for("match.scoreboard", key=match.key))
    return change_of(values["id"], match.tally, terms)
