"""Ids, moments, days and amounts, as the log and files keep them."""

import re
import secrets
import time
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime
from decimal import Decimal
from functools import partial
from typing import Annotated

from referee.match import limits
from referee.rules.problems import Unreadable, require_text


def fresh_id() -> str:
    return secrets.token_hex(12)


def now(after: str | None = None) -> str:
    """Later than `after`, so that a clock that is a little slow keeps things in their order."""
    moment, earlier = time.time(), seconds(after) if after else 0
    if 0 <= earlier - moment < 86_400:
        moment = earlier + 0.001
    return datetime.fromtimestamp(moment, UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")


def stamp(after: int = 0) -> int:
    """Of two changes to one thing, made on two phones, that with the higher stamp stands."""
    return max(int(time.time() * 1000), after + 1)


def seconds(moment: str) -> float:
    read = datetime.fromisoformat(moment)
    return (read if read.tzinfo else read.replace(tzinfo=UTC)).timestamp()


def plain_amount(text: str, field: str = "amount", most: int = limits.AMOUNT) -> Decimal:
    if not (re.fullmatch(r"[0-9]{1,13}(\.[0-9]{1,2})?", text) and 0 < Decimal(text) <= most):
        raise Unreadable("not_an_amount", field, text=text, most=most)
    return of_hundredths(hundredths(Decimal(text)))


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


def _require(reads: object, text: str, field: str) -> None:
    if not reads:
        raise Unreadable("wrong_type", field, text=text)


def _require_moment(text: str, field: str) -> None:
    try:
        seconds(require_text(text, field, limits.NAME_LENGTH))
    except ValueError:
        raise Unreadable("wrong_type", field, text=text) from None


def _require_name(text: str, field: str) -> None:
    _require(require_text(text, field, limits.NAME_LENGTH).strip(), text, field)


# Each carries the check that a file's value must pass.
Id = Annotated[str, partial(require_text, longest=limits.ID_LENGTH)]
Text = Annotated[str, partial(require_text, longest=limits.TEXT_LENGTH)]
Name = Annotated[str, _require_name]
Moment = Annotated[str, _require_moment]
Day = Annotated[str, lambda text, field: _require(read_day(text) == text, text, field)]
Stamp = Annotated[int, lambda count, field: _require(0 <= count < 2**53, str(count), field)]
Amount = Annotated[Decimal, plain_amount]
Worth = Annotated[Decimal, partial(plain_amount, most=limits.STAKE)]  # of a point
