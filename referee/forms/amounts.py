"""Amounts of money, as people write them in the language of the request."""

import re
import unicodedata
from decimal import Decimal

from referee.forms.fields import narrow
from referee.match import limits
from referee.match.values import plain_amount
from referee.rules.problems import Unreadable
from referee.wording.figures import marks

_WRITTEN = re.compile(
    r"(?P<whole>[0-9]*|[1-9][0-9]{0,2}(?P<group>[., '])[0-9]{3}(?:(?P=group)[0-9]{3})*)"
    r"(?:(?P<point>[.,])(?P<cents>[0-9]{0,2}))?"
)


def read_amount(text: str, most: int = limits.AMOUNT) -> Decimal:
    bare = re.sub(r"^[A-Z]{1,2}\$", "$", " ".join(narrow(text).split()))  # as in NT$
    if _is_currency(bare[:1]):
        bare = bare[1:].strip()
    elif _is_currency(bare[-1:]):
        bare = bare[:-1].strip()
    found = _WRITTEN.fullmatch(bare)
    if not found or (found["group"] and found["group"] == found["point"]):
        raise Unreadable("not_an_amount", text=text, most=most)
    digits, (point, _) = re.sub("[^0-9]", "", found["whole"]), marks()
    if found["group"] == point and not found["point"]:
        raise Unreadable("ambiguous_amount", text=text, whole=digits, example=f"2{point}50")
    try:
        return plain_amount(f"{digits or 0}.{found['cents'] or 0}", most=most)
    except Unreadable:
        raise Unreadable("not_an_amount", text=text, most=most) from None


def read_stake(text: str) -> Decimal:
    return read_amount(text, limits.STAKE)


def _is_currency(letter: str) -> bool:
    return bool(letter) and (unicodedata.category(letter) == "Sc" or letter in "đ元")
