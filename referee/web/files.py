"""A match as a download, and back again."""

import csv
import re
from io import StringIO

from flask import Response, current_app

from referee.games import GAMES
from referee.match import archive
from referee.web.http import bodies
from referee.web.matches import Match, create
from referee.wording.language import _

# Also after a comma or a semicolon, for a spreadsheet that splits on the other one.
_BEFORE_A_FORMULA = re.compile(r"""(^|[,;])(?=[\s"]*[-=+@＝＋－＠])""")


def export_json(match: Match) -> Response:
    return _download(match, archive.write(match.tally), "json", "application/json")


def export_csv(match: Match, separator: str) -> Response:
    view, rounds, names = match.view, match.tally.rounds, match.names
    lines = [line for line in view.lines if any(line in round.score.items for round in rounds)]
    headings = [*names, *(f"{_(view.lines[line])}: {name}" for line in lines for name in names)]
    text = StringIO()
    sheet = csv.writer(text, delimiter=separator)
    sheet.writerow(["#", *(_BEFORE_A_FORMULA.sub(r"\1'", heading) for heading in headings)])
    for number, round in enumerate(rounds, 1):
        items = (round.score.items.get(line, [""] * len(names)) for line in lines)
        sheet.writerow([number, *round.score.points, *(cell for item in items for cell in item)])
    sheet.writerow([_("Total"), *match.tally.totals, *[""] * (len(headings) - len(names))])
    # Excel needs the byte order mark to read accents.
    return _download(match, "\ufeff" + text.getvalue(), "csv", "text/csv")


def import_match(raw: bytes) -> str:
    with current_app.extensions["throttle"].turn_to_import():
        tally = archive.read(
            bodies.read_export(raw),
            {name: view.game for name, view in GAMES.items()},
            {name: view.follower.advance for name, view in GAMES.items() if view.follower},
        )
        return create(tally.setup, tally.entries)


def _download(match: Match, text: str, extension: str, mimetype: str) -> Response:
    day = re.sub(r"[^0-9-]", "", match.stored.setup.started[:10])
    disposition = f'attachment; filename="{match.view.name}-{day}.{extension}"'
    return Response(text, mimetype=mimetype, headers={"Content-Disposition": disposition})
