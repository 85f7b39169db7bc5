"""Who sits at a match's table, and who deals, as people come and go."""

from collections.abc import Sequence
from dataclasses import replace

from referee.match import limits
from referee.match.entries import Reseat
from referee.match.terms import Terms, require_player_count
from referee.rules.game import BySide, Game, Score
from referee.rules.problems import Impossible

Seats = tuple[int, ...]  # indexes into the match's players, in playing order


def reseated(game: Game, terms: Terms, entry: Reseat) -> tuple[Terms, Seats, int | None]:
    """The terms with any newcomers, the seats, and the dealer if one is named."""
    require_open_table(game, len(entry.seated))
    if len(set(entry.seated)) < len(entry.seated):
        raise Impossible("repeated_id", "seated", text=" ".join(entry.seated))
    people = tuple(dict.fromkeys((*terms.people, *entry.seated)))
    if len(people) > limits.PEOPLE:
        raise Impossible("too_many_people", "players", most=limits.PEOPLE)
    if entry.next_dealer not in (None, *entry.seated):
        raise Impossible("not_seated", "dealer", text=entry.next_dealer)
    dealer = None if entry.next_dealer is None else people.index(entry.next_dealer)
    return replace(terms, people=people), tuple(map(people.index, entry.seated)), dealer


def require_open_table(game: Game, seated: int) -> None:
    if not game.open_table:
        raise Impossible("seats_fixed", "players")
    require_player_count(seated, game.seats)


def dealer_among(seats: Seats, due: int, before: Seats) -> int:
    """If whoever was due has left: the next in the old order who stayed."""
    at = before.index(due) if due in before else 0
    return next(person for person in (due, *before[at:], *before[:at], *seats) if person in seats)


def at_table(score: Score, seats: Sequence[int]) -> Score:
    """From a number for each player to one for each seat."""
    return _rearranged(score, seats)


def by_player(score: Score, seats: Sequence[int], players: int) -> Score:
    """The other way round, with 0 for whoever was not there."""
    return _rearranged(score, [seats.index(p) if p in seats else None for p in range(players)])


def renumbered(score: Score, places: Sequence[int], players: int) -> Score:
    """`places` gives each column's player now. Two who have been merged share one."""

    def line(numbers: BySide) -> BySide:
        own = list(zip(numbers, places, strict=False))
        return tuple(sum(n for n, place in own if place == each) for each in range(players))

    return Score(line(score.points), {name: line(each) for name, each in score.items.items()})


def _rearranged(score: Score, sources: Sequence[int | None]) -> Score:
    def line(numbers: BySide) -> BySide:
        return tuple(0 if source is None else numbers[source] for source in sources)

    return Score(line(score.points), {name: line(each) for name, each in score.items.items()})
