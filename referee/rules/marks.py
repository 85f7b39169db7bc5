"""What a table has noted of the deal in progress. Marks score nothing."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from operator import lt

from referee.rules.cards import Cards, read_cards, read_suit
from referee.rules.checks import require_between, require_per_side
from referee.rules.game import BySide
from referee.rules.problems import Unreadable

NONE = "none"
MOST_COUNTED = 99


@dataclass(frozen=True)
class Marks:
    scope: BySide
    accusi: BySide
    guard: int | Cards | None = None
    briscola: str | None = None
    shown: Cards = ()  # the cards of the accusi, where they were given

    @classmethod
    def blank(cls, sides: int) -> "Marks":
        return cls((0,) * sides, (0,) * sides)


def after_mark(marks: Marks, mark: Mapping[str, object]) -> Marks:
    """Applies a mark as a log keeps it, without judging."""
    text = {name: str(value) for name, value in mark.items()}
    scope = _counted(marks.scope, text.get("scope"), text.get("scopa"))
    accusi = _counted(marks.accusi, text.get("accusi"), text.get("accuso"))
    taken_back = any(map(lt, accusi, marks.accusi))  # and nothing says which cards it showed
    shown = (() if taken_back else marks.shown) + read_cards(text.get("cards", ""))
    marks = replace(marks, scope=scope, accusi=accusi, shown=shown)
    if guard := text.get("guard"):
        cards = () if guard == NONE or guard.isdigit() else read_cards(guard)
        marks = replace(marks, guard=_number(guard) if guard.isdigit() else cards or None)
    if suit := text.get("briscola"):
        marks = replace(marks, briscola=None if suit == NONE else read_suit(suit))
    return marks


def _counted(counts: BySide, anew: str | None, one_more_for: str | None) -> BySide:
    if anew:
        counts = require_per_side(tuple(map(_number, anew.split())), "inputs", len(counts))
    side = one_more_for and require_between(_number(one_more_for), "inputs", 0, len(counts) - 1)
    return tuple(count + (side == at) for at, count in enumerate(counts))


def _number(text: str) -> int:
    if text not in map(str, range(MOST_COUNTED + 1)):
        raise Unreadable("not_a_number", "inputs", text=text)
    return int(text)
