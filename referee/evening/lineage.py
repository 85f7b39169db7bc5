"""Which matches are the same match, and which follows which."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from operator import eq

from referee.match.tally import Tally
from referee.match.terms import Setup

EVENING = timedelta(hours=18)


def following(earlier: Setup, setup: Setup) -> Setup:
    """`setup` as the match after `earlier`, and of the same evening if it begins soon enough."""
    soon = abs(_moment(setup.started) - _moment(earlier.started)) <= EVENING
    return replace(setup, follows=earlier.id, evening=evening_of(earlier) if soon else None)


def evening_of(setup: Setup) -> str:
    return setup.evening or setup.id


def agree(one: Tally, other: Tally) -> bool:
    """Whether two copies of a match tell one story, though one of them may stop sooner."""
    begun = [(each.setup.id, each.setup.terms, each.rules) for each in (one, other)]
    return begun[0] == begun[1] and all(map(eq, one.entries, other.entries))


def _moment(text: str) -> datetime:
    moment = datetime.fromisoformat(text)
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
