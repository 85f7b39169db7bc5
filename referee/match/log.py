"""What a match records: how it was set up, then one entry for everything that happened."""

import json
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import StrEnum, auto
from hashlib import sha256
from typing import NamedTuple

from referee.match import limits
from referee.rules.checks import require_between, require_per_side, require_text
from referee.rules.game import BySide, Game, Score
from referee.rules.problems import Impossible, Unreadable

Inputs = Mapping[str, str | list[str]]


@dataclass(frozen=True)
class Terms:
    """What may change during the match. With neither target nor hands it has no end."""

    players: tuple[str, ...]  # everyone who has played, whether or not they still do
    target: int | None
    hands: int | None
    dealer: int = 0  # of the first round
    final: bool = False  # with `hands`: a level match ends too
    stake: Decimal = Decimal(1)  # what a point is worth
    title: str | None = None
    date: str | None = None  # the day it was played, if that is not the day it was started


@dataclass(frozen=True)
class Setup:
    game: str
    terms: Terms
    rules: Mapping[str, int]
    started: str
    id: str | None = None  # random, and no key. Formats 1 and 2 had none
    follows: str | None = None  # the identity of the match before it
    evening: str | None = None  # that of the evening's first match, if this is a later one

    @property
    def identity(self) -> str:
        """The same for every copy of the match, wherever it is kept."""
        return self.id or _derived_id(self.game, self.terms.players, self.started)


def _derived_id(*set_up: object) -> str:
    return sha256(json.dumps(set_up).encode()).hexdigest()[:24]


class Kind(StrEnum):
    ROUND = auto()
    AMEND = auto()
    REMOVE = auto()
    ADJUST = auto()
    UNDO = auto()
    REDO = auto()
    SETTINGS = auto()
    END = auto()  # the table stops, whatever the target
    SEATS = auto()
    PAID = auto()
    MARK = auto()  # a fact of the round in progress
    MOVE = auto()  # one step of that round; the one that carries a score ends it
    ABANDON = auto()  # no more moves will be entered for it


class Seating(NamedTuple):
    names: tuple[str, ...]  # in playing order
    dealer: str | None = None


class Payment(NamedTuple):
    payer: str
    payee: str
    amount: Decimal


@dataclass(frozen=True, slots=True)
class Entry:
    """`type` is a `Kind`. Only its game can read the inputs of a round, a mark or a move."""

    id: str
    type: str
    at: str
    inputs: Inputs = field(default_factory=dict)
    score: Score | None = None
    round: int | None = None
    terms: Terms | None = None
    remove_from: int | None = None  # a change that ends the match earlier may take the later rounds
    seating: Seating | None = None
    payment: Payment | None = None

    @property
    def kind(self) -> Kind:
        return Kind(self.type)

    @property
    def is_move(self) -> bool:
        """Settings are one too, when they correct the dealer of a round that is being followed."""
        return self.type == Kind.MOVE or (self.type == Kind.SETTINGS and "move" in self.inputs)

    @property
    def throws_in(self) -> bool:
        return self.type == Kind.MARK and "clear" in self.inputs

    @property
    def first_removed(self) -> int | None:
        """The id from which this entry takes away every round."""
        later_too = self.type == Kind.REMOVE and self.inputs.get("later") == "true"
        return self.round if later_too else self.remove_from

    @property
    def ends_the_match(self) -> bool:
        return self.type == Kind.END or bool(self.terms and self.terms.final)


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
