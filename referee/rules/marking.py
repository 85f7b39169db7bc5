"""How a log spells the marks of any game."""

from referee.rules.game import BySide
from referee.rules.problems import Unreadable, require_between, require_per_side

NONE = "none"
MOST_COUNTED = 99


def counted(counts: BySide, anew: object, one_more_for: object) -> BySide:
    if anew:
        counts = require_per_side(tuple(map(number, str(anew).split())), "inputs", len(counts))
    if not one_more_for:
        return counts
    side = require_between(number(str(one_more_for)), "inputs", 0, len(counts) - 1)
    return tuple(count + (side == at) for at, count in enumerate(counts))


def number(text: str) -> int:
    if text not in map(str, range(MOST_COUNTED + 1)):
        raise Unreadable("not_a_number", "inputs", text=text)
    return int(text)
