"""Matches as downloads."""

import csv
import re
from collections.abc import Iterable
from datetime import date
from io import StringIO
from itertools import count

from flask import Response

from referee.files import archive
from referee.match import limits
from referee.store.matches import Stored
from referee.web.match import Match
from referee.web.matches import readable, store
from referee.wording.figures import local_time
from referee.wording.language import _

ENTRIES_A_SET_UP_WEIGHS = 5
# Also after a comma or a semicolon, for a spreadsheet that splits on the other one.
_BEFORE_A_FORMULA = re.compile(r"""(^|[,;])(?=[\s"]*[-=+@＝＋－＠])""")


def export_json(match: Match) -> Response:
    return _download(_name(match, "json"), archive.write(match.tally), "application/json")


def in_parts(matches: Iterable[Stored]) -> list[list[Stored]]:
    """No part is longer than one match may be, so an import's limits let each of them in."""
    parts: list[list[Stored]] = [[]]
    entries = 0
    for match in matches:
        more = (store().version(match.key) or 0) + ENTRIES_A_SET_UP_WEIGHS
        if parts[-1] and entries + more > limits.ENTRIES:
            parts.append([])
            entries = 0
        parts[-1].append(match)
        entries += more
    return parts


def export_part(parts: list[list[Stored]], number: int) -> Response:
    text = archive.write_all(match.tally for match in readable(parts[number - 1]))
    which = f"-{number}-of-{len(parts)}" if parts[1:] else ""
    return _download(f"referee-{date.today()}{which}.json", text, "application/json")


def export_csv(match: Match, separator: str) -> Response:
    view, rounds, names = match.view, match.tally.rounds, match.names
    lines = [line for line in view.lines if any(line in round.score.items for round in rounds)]
    headings = [*names, *(f"{_(view.lines[line])}: {name}" for line in lines for name in names)]
    text = StringIO()
    sheet = csv.writer(text, delimiter=separator)
    sheet.writerow(["#", *(_BEFORE_A_FORMULA.sub(r"\1'", heading) for heading in headings)])
    numbers = count(1)
    for round in match.tally.lines:
        there = match.tally.playing(round)
        rows = [round.score.points, *(round.score.items.get(line) for line in lines)]
        cells = (
            row[side] if row and side in there else "" for row in rows for side in range(len(names))
        )
        note = ": ".join(filter(None, [_("Adjustment"), round.note]))
        label = _BEFORE_A_FORMULA.sub(r"\1'", note) if round.adjustment else next(numbers)
        sheet.writerow([label, *cells])
    sheet.writerow([_("Total"), *match.tally.totals, *[""] * (len(headings) - len(names))])
    # Excel needs the byte order mark to read accents.
    return _download(_name(match, "csv"), "\ufeff" + text.getvalue(), "text/csv")


def _name(match: Match, extension: str) -> str:
    return f"{match.view.name}-{local_time(match.stored.setup.started).date()}.{extension}"


def _download(name: str, text: str, mimetype: str) -> Response:
    disposition = f'attachment; filename="{name}"'
    return Response(text, mimetype=mimetype, headers={"Content-Disposition": disposition})
