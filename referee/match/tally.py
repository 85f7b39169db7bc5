"""Replaying a log. Points are read from the entries and never worked out again."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple

from referee.match import limits
from referee.match.entries import (
    Abandon,
    Adjust,
    Amend,
    Correction,
    CutShort,
    End,
    Entry,
    Inputs,
    Mark,
    Move,
    Moved,
    Redo,
    Remove,
    Reseat,
    Scored,
    Settings,
    ThrowIn,
    Undo,
    changes_the_followed_round,
)
from referee.match.seats import Seats, at_table, dealer_among, renumbered, reseated
from referee.match.terms import Setup, Terms, require_player_count
from referee.rules.game import BySide, Game, Score, leader
from referee.rules.problems import Impossible, Problem

Events = tuple[Mark | Move, ...]  # of one round, given up moves too


class Conflict(Problem):
    """An entry that makes sense, but not in the match as it stands."""


@dataclass(frozen=True, slots=True)
class Round:
    id: int  # the version at which it was added
    score: Score
    inputs: Inputs
    moves: tuple[Inputs, ...] = ()
    events: Events = ()
    seated: Seats = ()
    adjustment: bool = False  # points agreed between rounds, which are no round
    note: str | None = None  # what an adjustment was for
    merges: int = 0  # how many had been made when its players were numbered
    places: Seats = ()  # after a later one: the index now of each player as `inputs` number them


class _Table(NamedTuple):
    """All of a match but its rounds."""

    terms: Terms
    seated: Seats
    events: Events = ()
    followed: int = 0  # how many of the last events are the moves of a round that is followed
    ended: bool = False  # by the table's own decision
    cut_short: bool = False  # it ends at its number of hands, even if it is level
    scored: bool = False  # even if those rounds have been removed
    merges: tuple[Seats, ...] = ()  # for each, the index that it gave to each player


class _Done(NamedTuple):
    """An entry that stands, with what it overwrote: undo costs the same in a match of any size."""

    entry: Entry
    version: int
    rounds: dict[int, Round | None]
    before: _Table
    seating: tuple[Seats, int | None] | None  # the seats that it led to, and a dealer that it named

    def concerns(self, kind: type[Entry], round_id: int | None) -> bool:
        entry = self.entry
        if isinstance(entry, Settings) and entry.terms.people != self.before.terms.people:
            return True  # after a swap or a merge, a player's number means somebody else
        if kind in (Amend, Remove):
            return round_id in self.rounds
        if kind is Adjust:
            return isinstance(entry, Adjust)
        if kind is Reseat:
            return isinstance(entry, Reseat | Settings)
        if kind in (Move, Abandon):
            return changes_the_followed_round(entry) or isinstance(entry, Scored | Abandon)
        if isinstance(entry, Amend):
            return bool(entry.remove_from)
        changed = any(not (line and line.adjustment) for line in self.rounds.values())
        return isinstance(entry, ThrowIn | Reseat) or (changed and not isinstance(entry, Adjust))


class Tally:
    def __init__(
        self,
        game: Game,
        setup: Setup,
        entries: Iterable[Entry] = (),
        names: Mapping[str, str] | None = None,
    ) -> None:
        self.setup, self.names = setup, names or {}  # the evening has the names, by id
        self.rules = replace(game.house, **setup.rules)
        self.game = game.under(self.rules)
        self.entries: list[Entry] = []
        self.acted_on: dict[str, Entry] = {}  # by the id of each Undo and Redo
        self._rounds: dict[int, Round | None] = {}
        self._lines: list[Round] | None = None
        self._done: list[_Done] = []
        self._undone: list[_Done] = []
        self._become({}, _Table(setup.terms, tuple(range(len(setup.terms.people)))))
        for entry in entries:
            self.apply(entry)

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(self.names.get(id, "?") for id in self.terms.people)

    @property
    def moves(self) -> tuple[Inputs, ...]:
        return _moves(self._table)

    @property
    def version(self) -> int:
        return len(self.entries)

    @property
    def rounds(self) -> list[Round]:
        return [line for line in self.lines if not line.adjustment]

    @property
    def adjustments(self) -> list[Round]:
        return [line for line in self.lines if line.adjustment]

    @property
    def lines(self) -> list[Round]:
        """Rounds and adjustments, in order."""
        if self._lines is None:  # an id never loses its place
            self._lines = [self._as_now(line) for line in self._rounds.values() if line]
        return list(self._lines)

    @property
    def played(self) -> Seats:
        """Whoever sat at a round. Everyone, while there is none."""
        sat = {person for round in self.rounds for person in round.seated}
        return tuple(sorted(sat) or range(len(self.terms.people)))

    @property
    def race(self) -> list[BySide]:
        """The totals at the start and after each round, with the adjustments before the next."""
        race = [(0,) * self.sides]
        for line in self.lines:
            race.append(_added(race.pop() if line.adjustment else race[-1], line.score.points))
        return race

    @property
    def totals(self) -> BySide:
        points = [line.score.points for line in self.lines]
        return tuple(sum(each[side] for each in points) for side in range(self.sides))

    @property
    def at_the_end(self) -> bool:
        return self.ended or self._ends(self.totals, len(self.rounds))

    @property
    def winner(self) -> int | None:
        return self._best(self.totals, self.rounds) if self.at_the_end else None

    @property
    def over(self) -> bool:
        return self.winner is not None or self.ended or (self._table.cut_short and self.at_the_end)

    @property
    def agreed_terms(self) -> Terms:
        """As they stand, but with the end that was agreed before the match was cut short."""
        cut = (done.before.terms for done in self._done if isinstance(done.entry, CutShort))
        agreed = next(cut, self.terms) if self._table.cut_short else self.terms
        return replace(self.terms, target=agreed.target, hands=agreed.hands)

    @property
    def won_earlier(self) -> tuple[int, int] | None:
        """After a correction: how many rounds had already decided the match, and for whom."""
        rounds, tables = self.rounds, {}
        for played, (round, totals) in enumerate(zip(rounds, self.race[1:-1], strict=False), 1):
            tables[round.seated] = round
            so_far = [*tables.values(), round]
            if self._ends(totals, played) and (side := self._best(totals, so_far)) is not None:
                return played, side
        return None

    @property
    def dealer(self) -> int:
        return self.dealer_of(None)

    @property
    def first_seated(self) -> Seats:
        return self.rounds[0].seated if self.rounds else self.seated

    @property
    def standing(self) -> list[Entry]:
        return [done.entry for done in self._done]

    @property
    def to_undo(self) -> Entry | None:
        return self._done[-1].entry if self._done else None

    @property
    def to_redo(self) -> Entry | None:
        return self._undone[-1].entry if self._undone else None

    @property
    def side_names(self) -> list[str]:
        return [" & ".join(self.players[side :: self.sides]) for side in range(self.sides)]

    def dealer_of(self, round_id: int | None) -> int:
        """Who dealt that round, or who deals the next."""
        dealer, rounds = self.terms.dealer, {round.id: round for round in self.rounds}
        for done in takewhile(lambda done: done.version != round_id, self._done):
            if done.seating:
                (seats, named), now = done.seating, self._places(len(done.before.merges))
                before, seats = (
                    tuple(now[at] for at in each) for each in (done.before.seated, seats)
                )
                dealer = dealer_among(seats, dealer, before) if named is None else now[named]
            elif round := rounds.get(done.version):
                seats = round.seated
                score = at_table(round.score, seats) if self.game.open_table else round.score
                due = seats.index(dealer) if dealer in seats else 0
                dealer = seats[self.game.next_dealer(due, len(seats), score)]
        return dealer

    def playing(self, round: Round | None = None) -> Seats:
        """The sides at the table for that round, or for the next, in playing order."""
        if self.game.open_table and not (round and round.adjustment):
            return round.seated if round else self.seated
        return tuple(range(self.sides))

    def has(self, entry_id: str | None) -> bool:
        return any(entry.id == entry_id for entry in self.entries)

    def last_change_for(self, kind: type[Entry], round_id: int | None = None) -> int:
        """The version of the last standing entry that concerns one of this kind, or 0."""
        if kind in (Undo, Redo):
            steps = self._done if kind is Undo else self._undone
            return steps[-1].version if steps else 0
        concerning = (done for done in reversed(self._done) if done.concerns(kind, round_id))
        return next((done.version for done in concerning), 0)

    def round(self, round_id: int | None) -> Round:
        if not (line := self.line(round_id)).adjustment:
            return line
        raise Impossible("no_such_round", "round", given=round_id)

    def line(self, line_id: int | None) -> Round:
        if line := self._rounds.get(line_id or 0):
            return self._as_now(line)
        raise Impossible("no_such_round", "round", given=line_id)

    def require_room_for(self, kind: type[Entry]) -> None:
        """What a new entry must pass, though one already in a log need not."""
        if self.version >= limits.ENTRIES:
            raise Conflict("match_full", most=limits.ENTRIES)
        if kind in (Scored, Move, Mark, End, Reseat):
            if self.over:
                raise Conflict("match_over")
            if len(self.rounds) >= limits.ROUNDS:
                raise Conflict("too_many_rounds", most=limits.ROUNDS)

    def require_first_dealer(self, terms: Terms) -> None:
        if terms.dealer not in (self.terms.dealer, *self.first_seated):
            raise Impossible("not_seated", "dealer", text=self.players[terms.dealer])

    def apply(self, entry: Entry) -> None:
        if isinstance(entry, Undo):
            if not self._done:
                raise Conflict("nothing_to_undo")
            self._undone.append(done := self._done.pop())
            self._become(done.rounds, done.before)
            self.acted_on[entry.id] = done.entry
        elif isinstance(entry, Redo):
            if not self._undone:
                raise Conflict("nothing_to_redo")
            undone = self._undone.pop()
            self._do(undone.entry, undone.version)
            self.acted_on[entry.id] = undone.entry
        elif not isinstance(entry, Moved):
            self._do(entry, self.version + 1)
            self._undone.clear()
        self.entries.append(entry)

    def contenders(self, rounds: Sequence[Round]) -> set[int]:
        """Nobody wins without playing, nor by leaving where the lowest wins."""
        tables = [round.seated for round in rounds]
        if self.game.lowest_wins:
            tables = tables[-1:] or [self.seated]
        return {at % self.sides for seats in tables for at in seats} or set(range(self.sides))

    def _best(self, totals: BySide, rounds: Sequence[Round]) -> int | None:
        sign, sides = -1 if self.game.lowest_wins else 1, self.contenders(rounds)
        return leader([sign * n if side in sides else None for side, n in enumerate(totals)])

    def _places(self, merges: int) -> Seats:
        """Each player's index now, by the index that they had after so many merges."""
        places = tuple(range(limits.PEOPLE))
        for merge in self._table.merges[merges:]:
            places = tuple(merge[place] for place in places)
        return places

    def _as_now(self, line: Round) -> Round:
        """With a 0 for everyone who has joined since, and one column for two who were merged."""
        merges = len(self._table.merges)
        if (line.merges, len(line.score.points)) == (merges, self.sides):
            return line
        places = self._places(line.merges)
        return replace(
            line,
            score=renumbered(line.score, places, self.sides),
            seated=tuple(places[person] for person in line.seated),
            merges=merges,
            places=places[: len(line.score.points)] if line.merges < merges else (),
        )

    def _merged(self, table: _Table) -> _Table:
        """Where one person has been given two seats."""
        given = table.terms.people
        people = tuple(dict.fromkeys(given))
        places = tuple(map(people.index, given))
        together = (
            {round.seated for round in self.rounds} if self.game.open_table else {table.seated}
        )
        for seats in together:
            for person, count in Counter(given[at] for at in seats).items():
                if count > 1:
                    raise Impossible("repeated_name", "players", text=self.names.get(person, ""))
        seated = tuple(dict.fromkeys(places[at] for at in table.seated))
        require_player_count(len(seated), self.game.seats)
        terms = replace(table.terms, people=people, dealer=places[table.terms.dealer])
        merge = places + (0,) * (limits.PEOPLE - len(places))
        return table._replace(terms=terms, seated=seated, merges=(*table.merges, merge))

    def _require_seated(self, score: Score, seated: Seats) -> None:
        for player, points in enumerate(score.points if len(seated) < self.sides else ()):
            if points and player not in seated:
                raise Impossible("not_seated", "points", text=self.players[player])

    def _ends(self, totals: BySide, played: int) -> bool:
        target, hands = self.terms.target, self.terms.hands
        return bool((target and max(totals) >= target) or (hands and played >= hands))

    def _do(self, entry: Entry, version: int) -> None:
        table, seating, merges = self._table, None, len(self._table.merges)
        rounds: dict[int, Round | None] = {}
        match entry:
            case Abandon() if not table.followed:
                raise Conflict("no_deal")
            case Mark() if table.followed:
                raise Conflict("deal_in_progress")
            case Abandon():
                table = table._replace(followed=0)
            case Mark():
                table = table._replace(events=(*table.events, entry))
            case Move():
                table = table._replace(events=(*table.events, entry), followed=table.followed + 1)
            case Scored():
                table = table._replace(followed=0, scored=True)
            case Amend():
                round = self.round(entry.round)
                self._require_seated(entry.score, round.seated)
                rounds[round.id] = replace(round, score=entry.score, inputs=entry.inputs, places=())
            case Remove() if entry.round is not None:
                rounds[self.line(entry.round).id] = None
            case End():
                table = table._replace(ended=True)
            case Settings():
                table = _with_settings(table, entry)
            case Reseat():
                terms, seated, dealer = reseated(self.game, table.terms, entry)
                if table.scored:
                    seating = seated, dealer
                else:  # it decides who deals first, which the settings can then correct
                    due = terms.dealer if dealer is None else dealer
                    terms = replace(terms, dealer=dealer_among(seated, due, table.seated))
                table = table._replace(terms=terms, seated=seated)
        if isinstance(entry, Adjust | Reseat) and entry.score:
            rounds[version] = Round(
                version, entry.score, {}, adjustment=True, note=entry.note, merges=merges
            )
        if isinstance(entry, Scored | Move) and (score := entry.score):
            self._require_seated(score, table.seated)
            played = _moves(table), table.events, table.seated
            rounds[version] = Round(version, score, entry.inputs, *played, merges=merges)
            table = table._replace(events=(), followed=0)
        if isinstance(entry, Correction) and entry.remove_from:
            rounds |= {line.id: None for line in self.lines if line.id >= entry.remove_from}
            kept = [round.seated for round in self.rounds if rounds.get(round.id, round)]
            if kept and self.game.lowest_wins and not _removes_by_choice(entry):
                table, seating = table._replace(seated=kept[-1]), (kept[-1], None)
        if len(set(table.terms.people)) < len(table.terms.people):
            table = self._merged(table)
        before = {round_id: self._rounds.get(round_id) for round_id in rounds}
        self._done.append(_Done(entry, version, before, self._table, seating))
        self._become(rounds, table)

    def _become(self, rounds: dict[int, Round | None], table: _Table) -> None:
        self._rounds |= rounds
        self._lines = None
        self._table, self.terms, self.seated = table, table.terms, table.seated
        self.events, self.ended = table.events, table.ended
        self.sides = self.game.sides(len(table.terms.people))


def _moves(table: _Table) -> tuple[Inputs, ...]:
    return tuple(move.inputs for move in table.events[len(table.events) - table.followed :])


def _removes_by_choice(entry: Correction) -> bool:
    """Otherwise the match had been won, among those who were seated then."""
    return isinstance(entry, Remove) and entry.remove_from == entry.round


def _with_settings(table: _Table, entry: Settings) -> _Table:
    same_end = (entry.terms.target, entry.terms.hands) == (table.terms.target, table.terms.hands)
    cut_short = isinstance(entry, CutShort) or (table.cut_short and same_end)
    table, events = (
        table._replace(ended=table.ended and same_end, cut_short=cut_short),
        [*table.events],
    )
    if table.followed and entry.followed_dealer is not None:
        opening = events[-table.followed]
        corrected = {**opening.inputs, "dealer": str(entry.followed_dealer)}
        events[-table.followed] = replace(opening, inputs=corrected)
    return table._replace(terms=entry.terms, events=tuple(events))


def _added(totals: BySide, points: BySide) -> BySide:
    return tuple(total + more for total, more in zip(totals, points, strict=True))
