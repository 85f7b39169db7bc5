"""What a match's entries do to its evening: names, merges and stakes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from referee.evening.evening import Evening, Fact, Merge, Person, Stake
from referee.match.entries import Entry, Reseat, Settings
from referee.match.terms import same_person
from referee.match.values import fresh_id, stamp


def identified(
    evening: Evening, names: Sequence[str], in_match: Sequence[str] = ()
) -> tuple[tuple[str, ...], dict[str, str]]:
    """The id that each name means, as that match knows it; and the names of the newcomers."""
    own = {evening.who[id]: id for id in in_match}
    found = [evening.named(name) for name in names]
    ids = tuple(own.get(id, id) if id else fresh_id() for id in found)
    return ids, {id: name for id, name, old in zip(ids, names, found, strict=True) if not old}


def with_names(
    entry: Settings, evening: Evening, match_id: str, typed: Sequence[str], same: Mapping[int, bool]
) -> Settings:
    """`same` says, by seat, whether a new name means the same person, where that has been asked."""
    seats = list(entry.terms.people)
    before = [evening.who[id] for id in seats]
    own = dict(zip(before, seats, strict=True))
    holders = {same_person(name): evening.named(name) for name in typed}
    names: dict[str, str] = {}
    # New names come first, since correcting one frees the name that it replaces.
    waiting = {seat: name for seat, name in enumerate(typed) if name != evening.names[seats[seat]]}
    while free := [
        s for s, name in waiting.items() if holders[same_person(name)] in (None, before[s])
    ]:
        name, person = waiting.pop(seat := free[0]), before[seat]
        if same.get(seat) is False and not holders[same_person(name)]:
            person = seats[seat] = fresh_id()
        else:
            holders[same_person(evening.names[person])] = None
        names[person], holders[same_person(name)] = name, person
    given = {seat: holders[same_person(name)] or "" for seat, name in waiting.items()}
    for seat, person in given.items():
        seats[seat] = own.get(person, person)
    merged = {
        before[seat]: person
        for seat, person in given.items()
        if entry.terms.people[seat] not in seats
        and same.get(seat, not evening.plays_elsewhere(before[seat], match_id))
    }
    former = {id: evening.people[id].name for id in names if id in evening.people}
    terms = replace(entry.terms, people=tuple(seats))
    return replace(entry, terms=terms, names=names, names_before=former, merged=merged)


def effects(entry: Entry, evening: Evening, undone: bool = False) -> Iterator[Fact]:
    """An undo leaves alone whatever has been changed again since, from another match."""
    if isinstance(entry, Reseat | Settings) and not undone:
        for id, name in entry.names.items():
            if id not in evening.people:
                yield Person(id, name, stamp())
    if not isinstance(entry, Settings):
        return
    for id in entry.names_before.keys() & entry.names.keys() & evening.people.keys():
        person, name = evening.people[id], entry.names[id]
        if not undone or person.name == name:
            yield Person(id, entry.names_before[id] if undone else name, stamp(person.changed))
    for id, into in entry.merged.items():
        merge = evening.merges.get(id, Merge(id))
        if not undone or merge.merged_into == into:
            yield Merge(id, None if undone else into, stamp(merge.changed))
    for id, amount in entry.stakes.items():
        stake = evening.stakes.get(id, Stake(id))
        if not undone or stake.amount == amount:
            yield Stake(id, entry.stakes_before.get(id) if undone else amount, stamp(stake.changed))
