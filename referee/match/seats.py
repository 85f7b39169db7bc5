"""Who sits at a match's table, and who deals, as people come and go."""

from collections.abc import Sequence
from dataclasses import replace

from referee.match import limits
from referee.match.entries import Reseat
from referee.match.terms import Terms, require_terms, same_person
from referee.rules.game import BySide, Game, Score
from referee.rules.problems import Impossible

Seats = tuple[int, ...]  # indexes into the match's players, in playing order


def reseated(game: Game, terms: Terms, entry: Reseat) -> tuple[Terms, Seats, int | None]:
    """The terms with any newcomers, the seats, and the dealer if one is named."""
    if not game.open_table:
        raise Impossible("seats_fixed", "players")
    require_terms(game, Terms(entry.seated, None, None))
    people = {same_person(name): name for name in terms.players}
    for name in entry.seated:
        people.setdefault(same_person(name), name)
    if len(people) > limits.PEOPLE:
        raise Impossible("too_many_people", "players", most=limits.PEOPLE)
    at_table = {person: list(people).index(person) for person in map(same_person, entry.seated)}
    dealer = None if entry.next_dealer is None else same_person(entry.next_dealer)
    if dealer is not None and dealer not in at_table:
        raise Impossible("not_seated", "dealer", text=entry.next_dealer)
    everyone = replace(terms, players=tuple(people.values()))
    return everyone, tuple(at_table.values()), None if dealer is None else at_table[dealer]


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


def _rearranged(score: Score, sources: Sequence[int | None]) -> Score:
    def line(numbers: BySide) -> BySide:
        return tuple(0 if source is None else numbers[source] for source in sources)

    return Score(line(score.points), {name: line(each) for name, each in score.items.items()})
