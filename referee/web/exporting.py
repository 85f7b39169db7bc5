"""Matches as downloads."""

import csv
import re
from collections.abc import Iterable
from datetime import date
from io import StringIO
from itertools import count

from flask import Response

from referee.match import archive
from referee.web.matches import Match
from referee.wording.figures import local_time
from referee.wording.language import _

# Also after a comma or a semicolon, for a spreadsheet that splits on the other one.
_BEFORE_A_FORMULA = re.compile(r"""(^|[,;])(?=[\s"]*[-=+@＝＋－＠])""")


def export_json(match: Match) -> Response:
    return _download(_name(match, "json"), archive.write(match.tally), "application/json")


def export_everything(matches: Iterable[Match]) -> Response:
    text = archive.write_all(match.tally for match in matches if not match.damaged)
    return _download(f"referee-{date.today()}.json", text, "application/json")


def export_csv(match: Match, separator: str) -> Response:
    view, rounds, names = match.view, match.tally.rounds, match.names
    lines = [line for line in view.lines if any(line in round.score.items for round in rounds)]
    headings = [*names, *(f"{_(view.lines[line])}: {name}" for line in lines for name in names)]
    text = StringIO()
    sheet = csv.writer(text, delimiter=separator)
    sheet.writerow(["#", *(_BEFORE_A_FORMULA.sub(r"\1'", heading) for heading in headings)])
    numbers = count(1)
    for round in match.tally.lines:
        items = (round.score.items.get(line, [""] * len(names)) for line in lines)
        note = ": ".join(map(str, [_("Adjustment"), *round.inputs.values()]))
        label = _BEFORE_A_FORMULA.sub(r"\1'", note) if round.adjustment else next(numbers)
        sheet.writerow([label, *round.score.points, *(cell for item in items for cell in item)])
    sheet.writerow([_("Total"), *match.tally.totals, *[""] * (len(headings) - len(names))])
    # Excel needs the byte order mark to read accents.
    return _download(_name(match, "csv"), "\ufeff" + text.getvalue(), "text/csv")


def _name(match: Match, extension: str) -> str:
    return f"{match.view.name}-{local_time(match.stored.setup.started).date()}.{extension}"


def _download(name: str, text: str, mimetype: str) -> Response:
    disposition = f'attachment; filename="{name}"'
    return Response(text, mimetype=mimetype, headers={"Content-Disposition": disposition})
