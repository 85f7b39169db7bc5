"""One type for each kind of thing that can happen to a match. Its JSON follows from its fields."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, TypeVar, dataclass_transform

from referee.match.terms import Terms
from referee.match.values import Id, Moment, Name, Text, Worth
from referee.rules.game import Score

Inputs = Mapping[Text, Text | list[Text]]  # only the game can read these
Kind = TypeVar("Kind", bound="Entry")

KINDS: dict[str, type["Entry"]] = {}


@dataclass(frozen=True, slots=True)
class Entry:
    type: ClassVar[str]
    id: Id
    at: Moment


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def _kind(entry: type[Kind]) -> type[Kind]:
    KINDS[entry.type] = entry = dataclass(frozen=True, slots=True)(entry)
    return entry


@dataclass(frozen=True, slots=True)
class Correction(Entry):
    """It may mean that the match was won earlier, and take the rounds from that id on."""

    remove_from: int | None = field(default=None, kw_only=True)


@_kind
class Scored(Entry):
    type = "round"
    score: Score
    inputs: Inputs = field(default_factory=dict)


@_kind
class Amend(Correction):
    type = "amend"
    round: int
    score: Score
    inputs: Inputs = field(default_factory=dict)


@_kind
class Remove(Correction):
    type = "remove"
    round: int | None = None


@_kind
class Adjust(Entry):
    type = "adjust"
    score: Score
    note: Text | None = None


@_kind
class Undo(Entry):
    type = "undo"


@_kind
class Redo(Entry):
    type = "redo"


@_kind
class Settings(Correction):
    """Two seats given to one person become one. What it does to the evening is kept for Undo."""

    type = "settings"
    terms: Terms
    followed_dealer: int | None = None  # who really dealt the round that is being followed
    names: Mapping[Id, Name] = field(default_factory=dict)
    names_before: Mapping[Id, Name] = field(default_factory=dict)
    merged: Mapping[Id, Id] = field(default_factory=dict)
    stakes: Mapping[Id, Worth | None] = field(default_factory=dict)  # by match
    stakes_before: Mapping[Id, Worth | None] = field(default_factory=dict)


@_kind
class CutShort(Settings):
    """The match ends at this number of hands, even if it is level."""

    type = "cut_short"


@_kind
class End(Entry):
    """The table stops, whatever the target."""

    type = "end"


@_kind
class Reseat(Entry):
    type = "seats"
    seated: tuple[Id, ...]  # in playing order
    next_dealer: Id | None = None
    names: Mapping[Id, Name] = field(default_factory=dict)  # of those new to the evening
    score: Score | None = None  # what brings those who sit down to their starting scores
    note: Text | None = None


@_kind
class Moved(Entry):
    """Once a payment, which is now the evening's. It keeps the ids of the later rounds."""

    type = "moved"


@_kind
class Mark(Entry):
    """A fact of the round in progress."""

    type = "mark"
    inputs: Mapping[Text, Text]


@_kind
class ThrowIn(Mark):
    """The round starts again, from the marks in `inputs`."""

    type = "throw_in"


@_kind
class Move(Entry):
    """One step of a followed round. The first names its `dealer`, and the last has its score."""

    type = "move"
    inputs: Mapping[Text, Text]
    score: Score | None = None


@_kind
class Abandon(Entry):
    """No more moves will be entered for this round."""

    type = "abandon"


def score_of(entry: Entry) -> Score | None:
    return entry.score if isinstance(entry, Scored | Amend | Adjust | Move | Reseat) else None


def changes_the_followed_round(entry: Entry | None) -> bool:
    return entry.followed_dealer is not None if isinstance(entry, Settings) else type(entry) is Move
