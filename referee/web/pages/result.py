"""The result of a match, which takes the scoreboard's place, and its picture."""

from datetime import timedelta, timezone

from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue

from referee.web.http.assets import FILES
from referee.web.matches import Match, open_match
from referee.wording.figures import day, measured
from referee.wording.language import _

blueprint = Blueprint("result", __name__, url_prefix="/m/<key>")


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
