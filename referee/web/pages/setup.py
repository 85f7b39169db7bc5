"""Starting a match, and changing who plays it and to what end."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from flask import Blueprint, abort, current_app, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from referee.evening.standings import still_to_pay
from referee.forms import fields
from referee.forms.fields import FormData
from referee.forms.line_up import LineUp, seating_order
from referee.forms.people import reseating
from referee.forms.settings import SettingsPage
from referee.forms.terms import NewMatch, as_form_data
from referee.games import GAMES
from referee.games.view import GameView
from referee.match import limits
from referee.match.entries import Adjust, End, Entry, Reseat, Settings
from referee.match.tally import Tally
from referee.match.terms import Terms, require_points, same_person
from referee.match.values import fresh_id, now
from referee.rules.game import Score
from referee.rules.problems import Problem, Unreadable
from referee.store.matches import Damaged
from referee.store.rows import StoredEvening
from referee.web import session
from referee.web.links import as_query
from referee.web.match import Match
from referee.web.matches import ANY_GAME, load, open_evening, open_match, start, store
from referee.web.screens import (
    leave,
    render,
    save,
)
from referee.web.seating import START, TOTAL, TableForm, fields_with, recent_evenings, sent
from referee.wording.figures import amount
from referee.wording.language import _

blueprint = Blueprint("setup", __name__)

ENDINGS = ("target", "hands", "endless")


@blueprint.route(f"/{ANY_GAME}/new", methods=["GET", "POST"])
def new_match(game: str) -> ResponseReturnValue:
    view, values = GAMES[game], sent()
    after = _last_played(values["after"]) if values.get("after") else None
    recent = [after.evening, *recent_evenings()] if after else recent_evenings()
    last = after or next(_whole_matches(recent), None)
    table = TableForm(values, recent, LineUp.of(last.tally) if last else LineUp())
    table.follow_game("setup.new_match")
    evening, joins = _evening_to_join(table, recent, after)
    table.compare_names(evening if joins else None)
    places = values.get("seats", type=int)
    places = places if places and places in view.game.seats else view.places
    if table.confirmed:
        try:
            return _open(
                _start(view, table, places, evening.newest.key if evening and joins else None)
            )
        except Problem as problem:
            table.refuse(problem)
    elif request.method == "GET":
        if after and joins:
            _join_any_sequel(after)
        _forget_a_form_that_was_sent(values)
        if "seats" not in values:  # which the form itself always sends
            _fill_as_last_time(values, view, recent)
    rules = table.rules(view)
    back = after and url_for("match.scoreboard", key=after.key)
    shown = {"rules": rules, "game": view.game.under(rules), "places": places, "back": back}
    return table.draw("new_match.html", view=view, tonight=evening, joins=joins, **shown)


@blueprint.post("/m/<key>/rematch")
def rematch(key: str) -> ResponseReturnValue:
    """Every phone that asks gets the same one, until that is over too."""
    with store().writing():
        match = _last_played(key)
        tally, evening = match.tally, match.evening
        if later := evening.sequel(match.stored):
            return _open(later.key)
        if not tally.over:
            flash(_("This match is not over yet."))
            return _open(match.key)
        people, dealer = tuple(tally.terms.people[at] for at in tally.seated), tally.dealer
        terms = replace(
            tally.agreed_terms, people=people, dealer=tally.seated.index(dealer), date=None
        )
        if match.stored.summary.on_paper and not (
            terms.target or terms.hands or match.view.endless
        ):
            terms = replace(terms, target=tally.game.target)  # an earlier release kept none
        setup = replace(tally.setup, terms=terms, started=now(), id=fresh_id())
        new = NewMatch(setup, LineUp.of(tally).names, evening.stake_set(tally.setup.id))
        if evening.is_tonight:
            return _open(start(new, match.key, _token()))
        if _tonight_of(new.names, recent_evenings())[1]:  # the form says which evening
            return redirect(url_for(".new_match", game=setup.game, after=match.key), 303)
        if not current_app.config.get("POCKET"):
            flash(_("This is a new evening. Share lets other phones in."))
        return _open(start(new, None, _token()))


def _tonight_of(
    names: tuple[str, ...], recent: list[StoredEvening]
) -> tuple[StoredEvening | None, bool]:
    """An open evening, and whether it is theirs. One person may have come from another table."""

    def shared(evening: StoredEvening) -> int:
        players = {evening.who[id] for match in evening.matches for id in match.people}
        return sum(evening.named(evening.lookalike(name) or name) in players for name in names)

    evening = max((e for e in recent if e.is_tonight and e.can_write), key=shared, default=None)
    return evening, bool(evening and shared(evening) >= 2)


def _evening_to_join(
    table: TableForm, recent: list[StoredEvening], after: Match | None
) -> tuple[StoredEvening | None, bool]:
    """As the form showed it, or as a tap on it has chosen."""
    if "over" in table.values:
        return None, False
    if table.confirmed and (shown := table.values.get("joins")) is not None:
        evening = open_evening(shown, writing=True) if shown else None
        return evening, bool(evening and not evening.resumed)
    own = after.evening if after and after.evening.is_tonight else None
    evening, theirs = (own, True) if own else _tonight_of(table.line_up.names, recent)
    chosen = [answer == "evening:same" for answer in table.answers if answer.startswith("evening:")]
    return evening, bool(evening and (chosen or [theirs])[-1])


def _start(view: GameView, table: TableForm, places: int, joins: str | None) -> str:
    seats = view.game.under(table.rules(view)).seats
    numbers = range(1, (places if places in seats else seats[0]) + 1)
    new = table.new_match(view, nameless=[_("Player %(number)s", number=n) for n in numbers])
    with store().writing():
        if joins and table.values.get("after") and not store().matches.started_by(_token()):
            _join_any_sequel(_last_played(table.values["after"]))
        key = start(new, joins, _token(), _score_so_far(view, new, table.values))
    session.remember_rules(view.name, table.rules(view))
    return key


def _token() -> str | None:
    """A form sent twice starts one match."""
    return f"{session.identity()}:{request.values['id']}" if request.values.get("id") else None


def _forget_a_form_that_was_sent(values: FormData) -> None:
    """Back leads to its address, whose totals would be counted a second time."""
    if store().matches.started_by(_token()):
        totals = [values.pop(name) for name in fields_with(TOTAL, values)]
        if any(totals):
            flash(_("Those totals have been saved already."))


def _last_played(key: str) -> Match:
    """A phone may have slept through a match or two."""
    match = open_match(key, writing=True)
    later = match.evening.sequel(match.stored)
    return load(later, match.evening) if later and later.summary.over else match


def _join_any_sequel(match: Match) -> None:
    if later := match.evening.sequel(match.stored):
        flash(_("The next match had already been started. This is it."))
        leave(url_for("match.scoreboard", key=later.key))


def _open(key: str) -> ResponseReturnValue:
    return redirect(url_for("match.scoreboard", key=key), 303)


def _whole_matches(evenings: list[StoredEvening], game: str | None = None) -> Iterator[Match]:
    """Newest first. A result kept on paper says nothing of how to play a game."""
    for evening in evenings:
        for stored in reversed(evening.live):
            if game is None or (stored.summary.game == game and not stored.summary.on_paper):
                with suppress(Damaged):
                    yield load(stored, evening)


def _fill_as_last_time(values: FormData, view: GameView, recent: list[StoredEvening]) -> None:
    """Whatever the address leaves open."""
    usual = (None, None) if view.endless else (view.game.target, view.game.hands)
    terms, rules = Terms((), *usual), session.own_rules(view.name)
    if last := next(_whole_matches(recent, view.name), None):
        terms, rules = last.tally.agreed_terms, as_query(last.tally.rules.changes())
        values.setdefault("stake", _stake_text(last))
    before = as_form_data(terms)
    if not values.keys() & ENDINGS:
        values.update({name: before[name] for name in ENDINGS})
    if not values.keys() & {"preset", *view.house}:
        values.update(rules)
    if not view.pages:
        values.setdefault("title", before["title"])


def _stake_text(match: Match) -> str:
    return amount(stake) if (stake := match.evening.stake_set(match.tally.setup.id)) else ""


def _read_total(text: str) -> int:
    try:
        return fields.number(-limits.POINTS, limits.POINTS)(text)
    except Problem as problem:
        problem.field = "points"
        raise


@blueprint.get("/paper")
def paper() -> ResponseReturnValue:
    """The same form, with the match over and nobody seated yet."""
    recent = recent_evenings()
    game = request.args.get("game", recent[0].newest.summary.game if recent else next(iter(GAMES)))
    if game not in GAMES:
        abort(404)
    players = request.args.getlist("players") or ""
    return redirect(url_for(".new_match", game=game, over="true", players=players), 303)


def _score_so_far(view: GameView, new: NewMatch, values: FormData) -> list[Entry]:
    """A total is named after the first of its side, so that it follows them round the table."""
    tally, over = Tally(view.game, new.setup), "over" in values
    typed = [values.get(TOTAL + name, "").strip() for name in new.names[: tally.sides]]
    if not (over or any(typed)):
        return []
    if "" in typed:
        whose = " & ".join(new.names[typed.index("") :: tally.sides])
        raise Unreadable("missing", "points", label="total", name=whose)
    points = tuple(map(_read_total, typed))
    require_points(tally.game, points, tally.sides, adjusting=True)
    so_far = Adjust(fresh_id(), now(), Score(points), None if over else _("Score so far"))
    return [so_far, End(fresh_id(), now())] if over else [so_far]


@blueprint.route("/m/<key>/players", methods=["GET", "POST"])
def players(key: str) -> ResponseReturnValue:
    match, values = open_match(key, writing=True), sent()
    tally, scoreboard = match.tally, url_for("match.scoreboard", key=key)
    if not tally.game.open_table:
        abort(404)
    if tally.over:
        flash(_("The match is over."))
        leave(scoreboard)
    before, known = LineUp.of(tally), [match.evening, *recent_evenings()]
    table = TableForm(values, known, replace(before, dealer=None), seating_order(tally))
    table.compare_names(match.evening)
    names, dealer = table.line_up.names, table.line_up.dealer
    got_up = request.method == "POST" and table.tap.startswith("leave:") and not table.doubt
    if table.confirmed or (got_up and len(names) in tally.game.seats):
        if names == before.names and dealer in (None, before.dealer):
            leave(scoreboard)
        if not (refusal := save(key, Reseat, partial(_reseated, table))):
            leave(scoreboard)
        table.refusal = refusal
        values.poplist("after")  # the refusal tells what has changed, so Done now means it
    scores = dict(zip(tally.players, tally.totals, strict=True))
    shown = {"before": before, "scores": scores, "starting": _starting(tally, names)}
    return table.draw("match/line_up.html", match=match, game=tally.game, **shown)


def _starting(tally: Tally, names: tuple[str, ...]) -> list[str]:
    """Where the lowest wins, the rounds that someone has missed would put them in the lead."""
    if not (tally.game.lowest_wins and tally.rounds) or tally.game.zero_sum:
        return []
    there = {tally.players[at] for at in (*tally.seated, *tally.rounds[-1].seated)}
    return [name for name in names if name not in there]


def _reseated(table: TableForm, match: Match) -> Reseat:
    tally, names = match.tally, table.line_up.names
    entry = reseating(table.values["id"], tally, match.evening, names, table.line_up.dealer)
    totals = dict(zip(tally.terms.people, tally.totals, strict=True))
    points = dict.fromkeys((*tally.terms.people, *entry.seated), 0)
    for name in _starting(tally, names):
        if not (typed := table.values.get(START + name, "")).strip():
            raise Unreadable("no_starting_score", text=name)
        person = entry.seated[names.index(name)]
        points[person] = _read_total(typed) - totals.get(person, 0)
    if not any(points.values()):
        return entry
    require_points(tally.game, tuple(points.values()), len(points), adjusting=True)
    return replace(entry, score=Score(tuple(points.values())), note=_("Starting score"))


@blueprint.route("/m/<key>/settings", methods=["GET", "POST"])
def settings(key: str) -> ResponseReturnValue:
    match, refusal = open_match(key, writing=True), None
    form = SettingsPage(sent() or _as_it_stands(match))
    if request.method == "POST" and not (refusal := save(key, Settings, partial(_changed, form))):
        _tell_of_debts_left_behind(match.evening, open_evening(key))
        return _open(key)
    shown: dict[str, Any] = {"match": match, "form": form, "refused": refusal and refusal.code}
    if refusal and refusal.code in ("won_earlier", "unanswered"):
        return render("match/settings.html", asking=refusal.message, **shown)
    return render("match/settings.html", refusal, **shown)


def _tell_of_debts_left_behind(before: StoredEvening, after: StoredEvening) -> None:
    """From one evening to the next, a person is known only by their name."""
    if gone := {name for name in before.names.values() if not after.named(name)}:
        earlier = (e for e in session.evenings(session.visits().in_debt()) if e.row != after.row)
        owing = {same_person(name) for e in earlier for due in still_to_pay(e) for name in due[:2]}
        for name in sorted(name for name in gone if same_person(name) in owing):
            told = _(
                "An earlier evening has a payment open under the name %(name)s. "
                "If that is the same person, correct it in Records too.",
                name=name,
            )
            flash(told)


def _as_it_stands(match: Match) -> FormData:
    values = as_form_data(match.tally.terms)
    values["stake"] = values["seen_stake"] = _stake_text(match)
    for name in ("players", "seen_players"):
        values.setlist(name, match.tally.players)
    return values


def _changed(form: SettingsPage, match: Match) -> Settings:
    entry = form.entry(form.values["id"], match.tally, match.evening)
    if entry == Settings(entry.id, entry.at, match.tally.terms):
        leave(url_for("match.scoreboard", key=match.key))
    return entry
