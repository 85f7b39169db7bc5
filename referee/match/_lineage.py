"""Which matches are the same match, and which follows which."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from operator import eq
from typing import TypeVar

from referee.match.log import Setup
from referee.match.tally import Tally

EVENING = timedelta(hours=18)

Copy = TypeVar("Copy")


def following(earlier: Setup, setup: Setup) -> Setup:
    """`setup` as the match after `earlier`, and of the same evening if it begins soon enough."""
    soon = abs(_moment(setup.started) - _moment(earlier.started)) <= EVENING
    return replace(setup, follows=earlier.identity, evening=evening_of(earlier) if soon else None)


def evening_of(setup: Setup) -> str:
    return setup.evening or setup.identity


def agree(one: Tally, other: Tally) -> bool:
    """Whether two copies of a match tell one story, though one of them may stop sooner."""
    begun = [(each.setup.identity, each.setup.terms, each.rules) for each in (one, other)]
    return begun[0] == begun[1] and all(map(eq, one.entries, other.entries))


def counting(copies: Iterable[Copy], tally_of: Callable[[Copy], Tally]) -> Copy:
    """The copy that counts: a finished one, or else the one that has gone furthest."""
    return max(copies, key=lambda copy: ((tally := tally_of(copy)).over, tally.version))


def _moment(text: str) -> datetime:
    moment = datetime.fromisoformat(text)
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
