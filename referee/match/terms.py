"""How a match is set up, and what of that may change."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal
from functools import partial
from typing import Annotated

from referee.match import limits
from referee.match.values import read_amount, read_day, read_stake
from referee.rules.game import BySide, Game
from referee.rules.problems import (
    Impossible,
    Unreadable,
    require_between,
    require_per_side,
    require_text,
)


def _require_moment(text: str, field: str) -> None:
    try:
        datetime.fromisoformat(require_text(text, field, limits.NAME_LENGTH))
    except ValueError:
        raise Unreadable("wrong_type", field, text=text) from None


# Each carries the check that a file's value must pass.
Id = Annotated[str, partial(require_text, longest=limits.ID_LENGTH)]
Name = Annotated[str, partial(require_text, longest=limits.NAME_LENGTH)]
Text = Annotated[str, partial(require_text, longest=limits.TEXT_LENGTH)]
Moment = Annotated[str, _require_moment]
Amount = Annotated[Decimal, read_amount]


@dataclass(frozen=True)
class Terms:
    """With neither target nor hands the match has no end."""

    players: tuple[str, ...]  # everyone who has played, whether or not they still do
    target: int | None
    hands: int | None
    dealer: int = 0  # of the first round
    stake: Annotated[Decimal, read_stake] = Decimal(1)  # what a point is worth
    title: str | None = None
    date: Annotated[str, read_day] | None = None  # if it was not played on the day it was started


@dataclass(frozen=True)
class Setup:
    game: str
    terms: Terms
    rules: Mapping[str, bool | int]
    started: Moment
    id: Id  # no key, and the same in every copy of the match
    follows: Id | None = None
    evening: Id | None = None  # the id of the evening's first match, if this is a later one


def same_person(name: str) -> str:
    """Equal for names that differ only in case, spacing or how their accents are encoded."""
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


def require_terms(game: Game, terms: Terms, seated: int | None = None) -> None:
    """Once a match has begun, `seated` fixes how many play."""
    if len(terms.players) not in (allowed := (seated,) if seated else game.seats):
        raise Impossible("player_count", "players", given=len(terms.players), allowed=allowed)
    for seat, name in enumerate(terms.players):
        if not require_text(name, "players", limits.NAME_LENGTH).strip():
            raise Unreadable("blank_name", "players", given=seat + 1)
        if same_person(name) in map(same_person, terms.players[:seat]):
            raise Impossible("repeated_name", "players", text=name)
    require_between(terms.dealer, "dealer", 0, len(terms.players) - 1)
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
