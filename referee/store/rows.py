"""A match and an evening as one kind of key sees them."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from referee.evening.evening import Evening
from referee.match.summary import Summary
from referee.match.values import seconds


class State(StrEnum):
    LIVE = auto()
    RIVAL = auto()  # another version of a live match, until the players choose
    DELETED = auto()


@dataclass(frozen=True)
class StoredMatch:
    row: int
    evening: int
    key: str  # the watch key, for a watcher
    watch_key: str
    state: State
    changed: int  # the stamp of its state
    summary: Summary

    @property
    def can_write(self) -> bool:
        return self.key != self.watch_key


@dataclass(kw_only=True)
class StoredEvening(Evening):
    row: int
    version: str
    imported: str | None
    can_write: bool
    stored: list[StoredMatch] = field(default_factory=list)  # oldest first, in any state

    def in_state(self, state: str) -> list[StoredMatch]:
        return [match for match in self.stored if match.state == state]

    @property
    def live(self) -> list[StoredMatch]:
        return self.in_state(State.LIVE)

    @property
    def newest(self) -> StoredMatch:
        """A deleted one if there is no other, since its key still leads to the payments."""
        return (self.live or self.stored)[-1]

    @property
    def hangs_on_one_match(self) -> bool:
        """Its key is then all that leads to the payments, so it cannot be erased."""
        return bool(self.paid) and not self.stored[1:]

    def versions(self, match_id: str) -> list[StoredMatch]:
        return [match for match in self.stored if match.summary.id == match_id]

    def sequel(self, match: StoredMatch) -> StoredMatch | None:
        """The newest that its table has gone on to. Another table's may run beside it."""
        own, people = match.summary, {self.who[id] for id in match.summary.people}
        for later in reversed(self.after(match)):
            begun_since = seconds(later.summary.started) >= own.active
            ended = own.over or match.state is State.DELETED
            if (ended and begun_since) or people & {self.who[id] for id in later.summary.people}:
                return later
        return None

    def after(self, match: StoredMatch) -> list[StoredMatch]:
        later = self.stored[[each.row for each in self.stored].index(match.row) + 1 :]
        return [m for m in later if m.state is State.LIVE and m.summary.id != match.summary.id]
