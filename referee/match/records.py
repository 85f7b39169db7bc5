"""The players' record over several matches of one game."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from referee.match.log import same_person
from referee.match.tally import Tally


@dataclass
class Record:
    name: str
    finished: int = 0
    won: int = 0
    rounds: list[int] = field(default_factory=list)
    lines: Counter[str] = field(default_factory=Counter)
    beaten: Counter[str] = field(default_factory=Counter)  # by `same_person`


def records(tallies: Iterable[Tally], measure: str | None = None) -> list[Record]:
    """Most wins first. Partners share results. `measure` is a line to use in place of points."""
    people: dict[str, Record] = {}
    for tally in tallies:
        players, winner, rounds = tally.terms.players, tally.winner, tally.rounds
        for seat, name in enumerate(players):
            record, side = people.setdefault(same_person(name), Record(name)), seat % tally.sides
            for round in (round for round in rounds if seat in round.seated):
                if points := round.score.items.get(measure) if measure else round.score.points:
                    record.rounds.append(points[side])
                record.lines.update({line: by[side] for line, by in round.score.items.items()})
            record.finished += tally.over
            if winner == side:
                record.won += 1
                losers = (other for at, other in enumerate(players) if at % tally.sides != side)
                record.beaten.update(map(same_person, losers))
    return sorted(people.values(), key=lambda record: -record.won)


def head_to_head(people: list[Record]) -> list[tuple[str, int, int, str]]:
    """Each pair of whom one has beaten the other: a name, the wins of each, the other name."""
    pairs = (
        (one.name, one.beaten[same_person(two.name)], two.beaten[same_person(one.name)], two.name)
        for place, one in enumerate(people)
        for two in people[place + 1 :]
    )
    return [pair for pair in pairs if pair[1] or pair[2]]
