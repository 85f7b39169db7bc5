"""All that a match needs to know about a game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from referee.rules.house import HouseRules

BySide = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Score:
    """A round's points, and the named lines that explain them."""

    points: BySide
    items: Mapping[str, BySide] = field(default_factory=dict)

    @classmethod
    def adding_up(cls, items: Mapping[str, BySide]) -> "Score":
        return cls(tuple(map(sum, zip(*items.values(), strict=True))), items)


def next_seat(dealer: int, players: int, score: Score) -> int:
    return (dealer + 1) % players


@dataclass(frozen=True)
class Game:
    name: str
    house: HouseRules
    seats: tuple[int, ...]
    target: int | None = None
    hands: int | None = None
    four_play_in_pairs: bool = True
    zero_sum: bool = False
    next_dealer: Callable[[int, int, Score], int] = next_seat
    open_table: bool = False  # people may come, go and change seats between rounds
    negatives: bool = False  # a round's points may be below zero, even if they do not sum to zero
    lowest_wins: bool = False
    reshaped: Callable[["Game", Any], "Game"] | None = None  # where house rules change the above

    def under(self, rules: HouseRules) -> "Game":
        return self.reshaped(self, rules) if self.reshaped else self

    def sides(self, players: int) -> int:
        return 2 if players == 4 and self.four_play_in_pairs else players


def leader(values: Sequence[int | None]) -> int | None:
    """Who alone has the highest value. A tie, or a value of None, wins nothing."""
    best = max((value for value in values if value is not None), default=None)
    return values.index(best) if best is not None and values.count(best) == 1 else None


def award(points: int, winner: int | None, sides: int) -> BySide:
    return tuple(points if side == winner else 0 for side in range(sides))
