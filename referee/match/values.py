"""Amounts and days, as people type them and as files keep them."""

import re
import unicodedata
from contextlib import suppress
from datetime import date
from decimal import Decimal

from referee.match import limits
from referee.rules.problems import Unreadable


def read_amount(text: str, field: str = "amount", most: int = limits.AMOUNT) -> Decimal:
    """With a comma or a point. Three digits after it could be thousands, and are refused."""
    plain = unicodedata.normalize("NFKC", text).strip().replace(",", ".")
    if not (
        re.fullmatch(r"[0-9]{0,13}\.[0-9]{1,2}|[0-9]{1,13}", plain) and 0 < Decimal(plain) <= most
    ):
        raise Unreadable("not_an_amount", field, text=text, most=most)
    return of_hundredths(hundredths(Decimal(plain)))


def read_stake(text: str, field: str = "stake") -> Decimal:
    return read_amount(text, field, limits.STAKE)


def hundredths(amount: Decimal) -> int:
    return int(amount * 100)


def of_hundredths(count: int) -> Decimal:
    """With no more decimals than it needs."""
    return Decimal(count) / 100


def read_day(text: str, field: str = "date") -> str:
    plain = unicodedata.normalize("NFKC", text).strip()
    with suppress(ValueError):
        if date.fromisoformat(plain).isoformat() == plain:
            return plain
    raise Unreadable("not_a_date", field, text=text)
