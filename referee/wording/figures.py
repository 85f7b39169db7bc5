"""Dates, averages and a round's figures. A locale library would be a large part of the app."""

import unicodedata
from contextlib import suppress
from datetime import datetime, tzinfo
from decimal import Decimal

from referee.match.values import of_hundredths
from referee.rules.game import BySide, Score
from referee.wording.language import _


def local_time(moment: str, zone: tzinfo | None = None) -> datetime:
    when = datetime.fromisoformat(moment)
    with suppress(OverflowError, ValueError):  # an imported file may name the year 1
        when = when.astimezone(zone)
    return when.replace(tzinfo=None)


def day(moment: str, zone: tzinfo | None = None) -> str:
    """Where the app runs. On a page, device.js moves it to the phone's own time zone."""
    local = local_time(moment, zone)
    return _(
        "%(month)s %(day)s, %(year)s", day=local.day, month=_month_name(local), year=local.year
    )


def measured(score: Score, measure: str | None) -> BySide:
    """How a round went for each side: its line `measure` if it has one, or else its points."""
    return score.items.get(measure or "", score.points)


def decimal(number: float) -> str:
    whole, tenths = f"{number:z.1f}".split(".")
    return whole if tenths == "0" else _("%(whole)s.%(tenths)s", whole=whole, tenths=tenths)


def amount(value: int | Decimal) -> str:
    """A whole number is one of hundredths."""
    exact = of_hundredths(value) if isinstance(value, int) else value
    point, group = marks()
    written = f"{exact:,.2f}".removesuffix(".00")
    return written.translate(str.maketrans("-.,", f"−{point}{group}"))


def marks() -> tuple[str, str]:
    """The one before the decimals, and the one between thousands."""
    return (",", ".") if "," in decimal(0.5) else (".", ",")


def month(moment: str) -> str:
    local = local_time(moment)
    return f"{_month_name(local)} {local.year}"


def _month_name(local: datetime) -> str:
    return _("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()[local.month - 1]


def fitting(text: str, size: int, room: int) -> float:
    """The font size, up to `size`, at which the text takes no more than `room`."""
    letters = (letter for letter in text if not unicodedata.combining(letter))
    ems = sum(1 if unicodedata.east_asian_width(letter) in "WF" else 0.6 for letter in letters)
    return round(min(size, room / max(ems, 1)), 1)
