"""Dates and averages. A library's tables for these would be a large part of the app."""

from datetime import datetime

from referee.wording.language import _


def day(moment: str) -> str:
    date = datetime.fromisoformat(moment)
    month = _("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()[date.month - 1]
    return _("%(month)s %(day)s, %(year)s", day=date.day, month=month, year=date.year)


def decimal(number: float) -> str:
    whole, tenths = f"{number:z.1f}".split(".")
    return whole if tenths == "0" else _("%(whole)s.%(tenths)s", whole=whole, tenths=tenths)
