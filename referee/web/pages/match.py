"""The scoreboard or the result, and the pages that show one match."""

from datetime import timedelta, timezone
from typing import Any

from flask import Blueprint, Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.forms.adjustments import AdjustmentForm
from referee.forms.fields import FormData
from referee.match.entries import Remove
from referee.store.rows import State, StoredMatch
from referee.web import matches, session
from referee.web.http.assets import FILES
from referee.web.links import app_url
from referee.web.match import Match
from referee.web.matches import find, open_evening, open_match
from referee.web.recording import won_earlier
from referee.web.screens import illustrated, is_saving, render, save, standing_round
from referee.wording.figures import day, measured
from referee.wording.language import _

blueprint = Blueprint("match", __name__, url_prefix="/m/<key>")


@blueprint.route("", methods=["GET", "POST"])
def scoreboard(key: str) -> ResponseReturnValue:
    refusal = None
    if is_saving() and not (refusal := save(key)):
        return redirect(url_for(".scoreboard", key=key), 303)
    if (stored := find(key)).state is not State.LIVE and (onwards := _lead_on(stored)):
        return onwards
    match = open_match(key)
    if session.remember(match.evening):
        match = open_match(key)
    saved = request.args.get("saved", type=int)
    opened = next((round for round in match.tally.rounds if round.id == saved), None)
    why = opened and illustrated(match, opened).get("answer")
    if match.tally.over and not request.args.keys() & {"deals", "page"}:
        return render("match/result.html", refusal, match=match, facts=facts(match), why=why)
    return render("match/scoreboard.html", refusal, match=match, opened=opened, why=why)


def _lead_on(stored: StoredMatch) -> ResponseReturnValue | None:
    """By no redirect, which the worker of a phone would take for a Wi-Fi's sign-in page."""
    evening = open_evening(stored.key)
    same = (each for each in evening.live if each.summary.id == stored.summary.id)
    if not (later := next(same, None) or evening.sequel(stored)):
        return None
    why = _("Play goes on in another match.")
    page = render_template("error.html", message=why, evening=evening)
    if stored.state is State.DELETED:
        flash(_("That match has been deleted. This is the one that goes on."))
    return page, 404, {"Refresh": f"0; url={url_for('.scoreboard', key=later.key)}"}


@blueprint.post("/delete")
def delete(key: str) -> ResponseReturnValue:
    stored, visits = matches.store().matches.find(key), session.visits()
    if stored and stored.can_write:
        matches.delete(key)
        flash(key, "deleted")
    elif stored and (visit := visits.of(stored.evening)) and not visit.can_write:
        visits.forget(visit.row)
    return redirect(url_for("home.page"), 303)


@blueprint.post("/restore")
def restore(key: str) -> ResponseReturnValue:
    matches.restore(key)
    return redirect(url_for("evening.versions", key=key), 303)


@blueprint.post("/erase")
def erase(key: str) -> ResponseReturnValue:
    if matches.store().matches.find(key):  # or this is a second tap
        matches.erase(key)
    return redirect(url_for("history.deleted"), 303)


@blueprint.get("/round/<int:round_id>")
def sheet(key: str, round_id: int) -> ResponseReturnValue:
    match = open_match(key)
    adjustments = {line.id: line for line in match.tally.adjustments}
    round = adjustments.get(round_id) or standing_round(match, round_id)
    shown: dict[str, Any] = (
        {"form": AdjustmentForm(FormData(), match.tally)}
        if round.adjustment
        else illustrated(match, round)
    )
    return render(
        "match/sheet.html",
        match=match,
        round=round,
        number=None if round.adjustment else match.number_of(round),
        won_earlier=won_earlier(match, Remove("", "", round.id)),
        **shown,
    )


@blueprint.get("/round/<int:round_id>/plays/<int:step>")
def replay(key: str, round_id: int, step: int) -> ResponseReturnValue:
    match = open_match(key)
    round = standing_round(match, round_id)
    steps = match.follower.steps(round.moves, match.tally)
    if step >= len(steps):
        abort(404)
    template = f"games/{match.view.name}/replay.html"
    return render_template(
        template, match=match, view=match.view, round=round, steps=steps, index=step
    )


@blueprint.get("/share")
def share(key: str) -> ResponseReturnValue:
    match = open_match(key)
    return render_template("match/share.html", match=match, view=match.view, app_url=app_url())


@blueprint.get("/result.svg")
def picture(key: str) -> ResponseReturnValue:
    match = open_match(key)
    if not match.tally.over:
        abort(404)
    minutes = request.args.get("zone", type=int)  # the sharing phone's, east of Greenwich
    zone = (
        timezone(timedelta(minutes=minutes))
        if minutes is not None and minutes in range(-1439, 1440)
        else None
    )
    date, started = match.tally.terms.date, match.tally.setup.started
    played_on = day(date) if date else day(started, zone)
    icon = FILES["img/icon.svg"].decode()
    drawn = render_template(
        "match/picture.svg",
        match=match,
        view=match.view,
        facts=facts(match),
        icon=icon,
        played_on=played_on,
    )
    return Response(drawn, mimetype="image/svg+xml")


def facts(match: Match) -> list[str]:
    tally, view = match.tally, match.view
    rounds = [round.score for round in tally.rounds]
    if not rounds:
        return []
    counts = [_(view.rounds_name) + _(": ") + str(len(rounds))]
    itemised = all(score.items for score in rounds)  # typed totals would leave a count short
    for line, worth in view.counted_lines.items() if itemised else ():
        if made := sum(sum(score.items.get(line, ())) for score in rounds) // worth:
            counts.append(_(view.lines[line]) + _(": ") + str(made))
    found = [" · ".join(counts)]
    if tally.game.lowest_wins:
        return found
    counted = (score for score in rounds if not view.measure or view.measure in score.items)
    if by_round := [measured(score, view.measure) for score in counted]:
        best = max(by_round, key=max)
        name = match.names[best.index(max(best))]
        found.append(_("Best score: %(points)s, by %(name)s", points=max(best), name=name))
    if tally.winner is not None and not view.measure:
        behind = max(max(totals) - totals[tally.winner] for totals in tally.race)
        found += [_("Came back from %(points)s behind", points=behind)] if behind else []
    return found
