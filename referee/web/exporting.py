"""Matches and evenings as downloads."""

import csv
import re
from collections.abc import Mapping
from datetime import date
from io import StringIO
from itertools import count, groupby

from flask import Response

from referee.files import export
from referee.match import limits
from referee.store.rows import StoredEvening
from referee.store.visits import Visits
from referee.web import session
from referee.web.match import Match
from referee.web.matches import store
from referee.wording.figures import local_time
from referee.wording.language import _

ENTRIES_A_SET_UP_WEIGHS = 5
# Also after a comma or a semicolon, for a spreadsheet that splits on the other one.
_BEFORE_A_FORMULA = re.compile(r"""(^|[,;])(?=[\s"]*[-=+@＝＋－＠])""")


def export_json(match: Match) -> Response:
    text = export.of_match(match.evening, match.stored, match.tally)
    return _download(_name(match, "json"), text, "application/json")


def export_evening(evening: StoredEvening) -> Response:
    text = export.of_evenings(store(), export.EVENING, [(evening, evening.stored)])
    return _download(f"evening-{local_time(evening.day).date()}.json", text, "application/json")


def parts(visits: Visits) -> list[dict[str, str]]:
    """Each runs from one place to the next, so that a deletion meanwhile moves no match out.

    None is longer than one match may be, so an import's limits let each of them in.
    """
    starts, entries = ["0.0"], 0
    for _evening, rows in groupby(visits.sizes(), key=lambda row: row[0]):
        weights = {f"{e}.{match}": length + ENTRIES_A_SET_UP_WEIGHS for e, match, length in rows}
        whole = {next(iter(weights)): sum(weights.values())}
        for place, weight in (
            whole if sum(weights.values()) <= limits.ENTRIES else weights
        ).items():
            if entries and entries + weight > limits.ENTRIES:
                starts.append(place)
                entries = 0
            entries += weight
    ends = [*starts[1:], ""]
    return [{"from": start, "to": end} for start, end in zip(starts, ends, strict=True) if entries]


def export_part(visits: Visits, part: Mapping[str, str]) -> Response:
    start, end = (
        tuple(map(int, re.findall("[0-9]{1,18}", part.get(n, "")))) for n in ("from", "to")
    )

    def wanted(evening: int, match: int) -> bool:
        return start <= (evening, match) and (not end or (evening, match) < end)

    rows = dict.fromkeys(
        evening for evening, match, _length in visits.sizes() if wanted(evening, match)
    )
    evenings = session.evenings(filter(None, map(visits.of, rows)))
    chosen = ((each, [m for m in each.stored if wanted(each.row, m.row)]) for each in evenings)
    which = "-" + re.sub("[^0-9]", "", part["part"]) if "part" in part else ""
    text = export.of_evenings(store(), export.COLLECTION, chosen)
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
    return f"{match.view.name}-{local_time(match.tally.setup.started).date()}.{extension}"


def _download(name: str, text: str, mimetype: str) -> Response:
    disposition = f'attachment; filename="{name}"'
    return Response(text, mimetype=mimetype, headers={"Content-Disposition": disposition})
