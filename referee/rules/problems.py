"""Why an input cannot be used, and the checks on plain numbers, lists and text."""

import re
from collections.abc import Sized

# Control characters other than white space, and the halves of a broken emoji.
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


class Problem(Exception):
    """A stable code, the field at fault, and the facts that a sentence about it needs."""

    def __init__(self, code: str, field: str | None = None, **facts: object) -> None:
        super().__init__(code, field, facts)
        self.code = code
        self.field = field
        self.facts = facts


class Unreadable(Problem):
    """The input does not say anything that can be understood."""


class Ambiguous(Unreadable):
    """The input could be more than one card."""


class Impossible(Problem):
    """The input is understood, but cannot happen with a real deck."""


class Illegal(Problem):
    """A move that the rules refuse, for all of `reasons`. Asking gives a verdict instead."""

    def __init__(self, reasons: list[str], field: str, **facts: object) -> None:
        super().__init__(reasons[0], field, **facts)
        self.reasons = reasons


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
