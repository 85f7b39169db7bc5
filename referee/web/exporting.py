"""Matches as downloads."""

import csv
import re
from collections.abc import Iterable
from io import StringIO

from flask import Response

from referee.forms.terms import now
from referee.match import archive
from referee.web.matches import Match
from referee.wording.language import _

# Also after a comma or a semicolon, for a spreadsheet that splits on the other one.
_BEFORE_A_FORMULA = re.compile(r"""(^|[,;])(?=[\s"]*[-=+@＝＋－＠])""")


def export_json(match: Match) -> Response:
    return _download(_name(match, "json"), archive.write(match.tally), "application/json")


def export_everything(matches: Iterable[Match]) -> Response:
    text = archive.write_all(match.tally for match in matches if not match.damaged)
    return _download(f"referee-{now()[:10]}.json", text, "application/json")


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
    return _download(_name(match, "csv"), "\ufeff" + text.getvalue(), "text/csv")


def _name(match: Match, extension: str) -> str:
    day = re.sub(r"[^0-9-]", "", match.stored.setup.started[:10])
    return f"{match.view.name}-{day}.{extension}"


def _download(name: str, text: str, mimetype: str) -> Response:
    disposition = f'attachment; filename="{name}"'
    return Response(text, mimetype=mimetype, headers={"Content-Disposition": disposition})
