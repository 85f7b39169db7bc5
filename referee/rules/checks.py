"""Checks on plain numbers, lists and text."""

import re
from collections.abc import Sized

from referee.rules.problems import Impossible, Unreadable

# Control characters other than white space, and the halves of a broken emoji.
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


def require_text(text: str, field: str, longest: int) -> str:
    if len(text) > longest:
        raise Unreadable("too_long", field, text=text, most=longest)
    if _CONTROLS.search(text):
        raise Unreadable("not_text", field, text=text)
    return text


def require_between(number: int, field: str | None, least: int, most: int) -> int:
    if not least <= number <= most:
        raise Impossible("out_of_range", field, given=number, least=least, most=most)
    return number


def require_per_side(numbers: tuple[int, ...], field: str, sides: int) -> tuple[int, ...]:
    if len(numbers) != sides:
        raise Impossible("one_per_side", field, given=len(numbers), needed=sides)
    return numbers


def require_count(field: str, cards: Sized, least: int, most: int | None = None) -> None:
    if len(cards) < least:
        raise Impossible("too_few_cards", field, given=len(cards), needed=least)
    if len(cards) > (most or least):
        raise Impossible("too_many_cards", field, given=len(cards), needed=most or least)
