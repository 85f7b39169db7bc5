"""How a match is set up, and what of that may change."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from referee.match import limits
from referee.match.values import Day, Id, Moment
from referee.rules.game import BySide, Game
from referee.rules.problems import (
    Impossible,
    Unreadable,
    require_between,
    require_per_side,
    require_text,
)


@dataclass(frozen=True)
class Terms:
    """With neither target nor hands the match has no end."""

    people: tuple[Id, ...]  # everyone who has played, whether or not they still do
    target: int | None
    hands: int | None
    dealer: int = 0  # of the first round
    title: str | None = None
    date: Day | None = None  # if it was not played on the day it was started


@dataclass(frozen=True)
class Setup:
    game: str
    terms: Terms
    rules: Mapping[str, bool | int]
    started: Moment
    id: Id  # no key, and the same in every copy of the match


def same_person(name: str) -> str:
    """Equal for names that differ only in case, spacing or how their accents are encoded."""
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


def require_names(names: Sequence[str], repeats: bool = False) -> None:
    for seat, name in enumerate(names):
        if not require_text(name, "players", limits.NAME_LENGTH).strip():
            raise Unreadable("blank_name", "players", given=seat + 1)
        if not repeats and same_person(name) in map(same_person, names[:seat]):
            raise Impossible("repeated_name", "players", text=name)


def require_player_count(given: int, allowed: tuple[int, ...]) -> None:
    if given not in allowed:
        raise Impossible("player_count", "players", given=given, allowed=allowed)


def require_terms(game: Game, terms: Terms, seated: int | None = None) -> None:
    """Once a match has begun, `seated` fixes how many play."""
    require_player_count(len(terms.people), (seated,) if seated else game.seats)
    require_between(terms.dealer, "dealer", 0, len(terms.people) - 1)
    if terms.target is not None:
        require_between(terms.target, "target", 1, limits.TARGET)
    if terms.hands is not None:
        require_between(terms.hands, "hands", 1, limits.ROUNDS)
    require_text(terms.title or "", "title", limits.NAME_LENGTH)


def require_setup(game: Game, setup: Setup) -> None:
    usual, ranges = game.house.settings(), game.house.ranges()
    for name, value in setup.rules.items():
        if name not in usual:
            raise Unreadable("unknown_rule", "rules", text=name)
        if type(value) is not type(usual[name]):
            raise Unreadable("wrong_type", name, text=str(value))
        if name in ranges:
            require_between(value, name, ranges[name][0], ranges[name][-1])
    require_terms(game.under(replace(game.house, **setup.rules)), setup.terms)


def require_points(game: Game, points: BySide, sides: int, adjusting: bool = False) -> None:
    least = -limits.POINTS if game.zero_sum or game.negatives or adjusting else 0
    for number in require_per_side(points, "points", sides):
        require_between(number, "points", least, limits.POINTS)
    if game.zero_sum and sum(points) != 0:
        raise Impossible("not_zero_sum", "points", given=sum(points))
