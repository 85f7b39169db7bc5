"""Replaying a log. Points are read from the entries and never worked out again."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import takewhile

from referee.match import limits
from referee.match._seating import Seats, at_table, by_player, dealer_among, reseated
from referee.match.log import Entry, Inputs, Kind, Payment, Setup, Terms, same_person
from referee.rules.game import BySide, Game, Score, leader
from referee.rules.problems import Impossible, Problem


class Conflict(Problem):
    """An entry that makes sense, but not in the match as it stands."""


@dataclass(frozen=True, slots=True)
class Round:
    id: int  # the version at which it was added
    score: Score
    inputs: Inputs
    moves: tuple[Inputs, ...] = ()
    notes: tuple[Inputs, ...] = ()  # its marks and moves, given up ones too
    adjustment: bool = False  # points agreed between rounds, which are no round
    seated: Seats = ()
    payment: Payment | None = None  # kept among the adjustments only so that it can be removed

    @property
    def note(self) -> str | None:
        """What an adjustment was for."""
        return str(self.inputs["note"]) if self.adjustment and "note" in self.inputs else None


@dataclass(frozen=True, slots=True)
class _Done:
    """An entry that stands, with what it overwrote: undo costs the same in a match of any size."""

    entry: Entry
    version: int
    rounds: dict[int, Round | None]
    moves: tuple[Inputs, ...]
    notes: tuple[Inputs, ...]
    terms: Terms
    ended: bool
    seated: Seats
    seating: tuple[Seats, int | None] | None  # what a `seats` entry made of them, and its dealer

    def concerns(self, kind: str, round_id: int | None) -> bool:
        entry = self.entry
        match kind:
            case Kind.AMEND | Kind.REMOVE:
                return round_id in self.rounds
            case Kind.ADJUST:
                return entry.type == kind
            case Kind.SEATS:
                return entry.type in (Kind.SEATS, Kind.SETTINGS)
            case Kind.PAID:
                return False
            case Kind.MOVE | Kind.ABANDON:
                return entry.is_move or entry.type in (Kind.ROUND, Kind.ABANDON)
        if entry.throws_in or entry.remove_from or entry.seating:
            return True
        changed = any(not (line and line.adjustment) for line in self.rounds.values())
        return changed and entry.type not in (Kind.AMEND, Kind.ADJUST)


class Tally:
    def __init__(self, game: Game, setup: Setup, entries: Iterable[Entry] = ()) -> None:
        self.setup = setup
        self.terms = setup.terms
        self.rules = replace(game.house, **setup.rules)
        self.game = game.under(self.rules)
        self.seated: Seats = tuple(range(len(setup.terms.players)))
        self.sides = self.game.sides(len(self.seated))
        self.moves: tuple[Inputs, ...] = ()
        self.notes: tuple[Inputs, ...] = ()  # every mark and move since the last round
        self.ended = False  # by the table's own decision
        self.entries: list[Entry] = []
        self._rounds: dict[int, Round | None] = {}
        self._lines: list[Round] | None = None
        self._scored = 0  # round entries that stand, even if their rounds were removed
        self._done: list[_Done] = []
        self._undone: list[_Done] = []
        for entry in entries:
            self.apply(entry)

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
            standing = (line for line in self._rounds.values() if line and not line.payment)
            self._lines = list(map(self._widened, standing))
        return list(self._lines)

    @property
    def paid(self) -> dict[int, Payment]:
        """The payments that have been made, by their ids."""
        made = {id: line.payment for id, line in self._rounds.items() if line and line.payment}
        then = {done.version: done.terms.players for done in self._done if done.version in made}
        return {id: _not_a_newcomers(made[id], then[id], self.terms.players) for id in made}

    @property
    def former_names(self) -> dict[str, str]:
        """What each name that a player has had in this match is now."""
        earlier = {done.terms.players for done in self._done if done.entry.terms}
        return {
            old: new
            for names in sorted(earlier)
            for old, new in zip(names, self.terms.players, strict=False)
        }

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
        return self._best(self.totals, self.seated) if self.at_the_end else None

    @property
    def over(self) -> bool:
        return self.winner is not None or self.ended or (self.terms.final and self.at_the_end)

    @property
    def agreed_terms(self) -> Terms:
        """As they stand, but with the end that was agreed before the table ended the match."""
        earlier = (done.terms for done in reversed(self._done) if not done.terms.final)
        agreed = next(earlier, self.terms) if self.terms.final else self.terms
        return replace(self.terms, target=agreed.target, hands=agreed.hands, final=False)

    @property
    def won_earlier(self) -> tuple[int, int] | None:
        """After a correction: how many rounds had already decided the match, and for whom."""
        for played, (round, totals) in enumerate(
            zip(self.rounds, self.race[1:-1], strict=False), 1
        ):
            if (
                self._ends(totals, played)
                and (side := self._best(totals, round.seated)) is not None
            ):
                return played, side
        return None

    @property
    def dealer(self) -> int:
        return self.dealer_of(None)

    @property
    def first_seated(self) -> Seats:
        return self.rounds[0].seated if self.rounds else self.seated

    @property
    def to_undo(self) -> Entry | None:
        return self._done[-1].entry if self._done else None

    @property
    def to_redo(self) -> Entry | None:
        return self._undone[-1].entry if self._undone else None

    @property
    def side_names(self) -> list[str]:
        return [" & ".join(self.terms.players[side :: self.sides]) for side in range(self.sides)]

    def dealer_of(self, round_id: int | None) -> int:
        """Who dealt that round, or who deals the next."""
        dealer, rounds = self.terms.dealer, {round.id: round for round in self.rounds}
        for done in takewhile(lambda done: done.version != round_id, self._done):
            if done.seating:
                seats, named = done.seating
                dealer = dealer_among(seats, dealer, done.seated) if named is None else named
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

    def basis(self, entry_type: str, round_id: int | None = None) -> int:
        """The version of the last standing entry that concerns an entry of this type, or 0.

        A form remembers it, and is out of date only when it has changed.
        """
        if entry_type in (Kind.UNDO, Kind.REDO):
            steps = self._done if entry_type == Kind.UNDO else self._undone
            return steps[-1].version if steps else 0
        concerning = (done for done in reversed(self._done) if done.concerns(entry_type, round_id))
        return next((done.version for done in concerning), 0)

    def round(self, round_id: int | None) -> Round:
        if not (line := self.line(round_id)).adjustment:
            return line
        raise Impossible("no_such_round", "round", given=round_id)

    def line(self, line_id: int | None) -> Round:
        if line := self._rounds.get(line_id or 0):
            return self._widened(line)
        raise Impossible("no_such_round", "round", given=line_id)

    def require_room_for(self, entry_type: str) -> None:
        """What a new entry must pass, though one already in a log need not."""
        if self.version >= limits.ENTRIES:
            raise Conflict("match_full", most=limits.ENTRIES)
        if entry_type in (Kind.ROUND, Kind.MOVE, Kind.MARK, Kind.END, Kind.SEATS):
            if self.over:
                raise Conflict("match_over")
            if len(self.rounds) >= limits.ROUNDS:
                raise Conflict("too_many_rounds", most=limits.ROUNDS)

    def require_first_dealer(self, terms: Terms) -> None:
        if terms.dealer not in (self.terms.dealer, *self.first_seated):
            raise Impossible("not_seated", "dealer", text=terms.players[terms.dealer])

    def apply(self, entry: Entry) -> None:
        if entry.type == Kind.UNDO:
            self._undo()
        elif entry.type == Kind.REDO:
            if not self._undone:
                raise Conflict("nothing_to_redo")
            undone = self._undone.pop()
            self._do(undone.entry, undone.version)
        else:
            self._do(entry, self.version + 1)
            self._undone.clear()
        self.entries.append(entry)

    def _best(self, totals: BySide, seated: Seats) -> int | None:
        """Where the lowest wins, nobody can win by leaving."""
        if not self.game.lowest_wins:
            return leader(totals)
        return leader([-total if side in seated else None for side, total in enumerate(totals)])

    def _widened(self, line: Round) -> Round:
        """With a 0 for everyone who has joined since."""
        if (then := len(line.score.points)) >= self.sides:
            return line
        return replace(line, score=by_player(line.score, range(then), self.sides))

    def _require_seated(self, score: Score, seated: Seats) -> None:
        for player, points in enumerate(score.points if len(seated) < self.sides else ()):
            if points and player not in seated:
                raise Impossible("not_seated", "points", text=self.terms.players[player])

    def _ends(self, totals: BySide, played: int) -> bool:
        target, hands = self.terms.target, self.terms.hands
        return bool((target and max(totals) >= target) or (hands and played >= hands))

    def _do(self, entry: Entry, version: int) -> None:
        moves = self.moves + (entry.inputs,) * entry.is_move
        notes = self.notes + (entry.inputs,) * (entry.is_move or entry.type == Kind.MARK)
        rounds: dict[int, Round | None] = {}
        terms, seated, seating = entry.terms or self.terms, self.seated, None
        match entry:
            case Entry(type=Kind.ABANDON) if not moves:
                raise Conflict("no_deal")
            case Entry(type=Kind.MARK) if moves:
                raise Conflict("deal_in_progress")
            case Entry(type=Kind.ABANDON):
                moves = ()
            case Entry(type=Kind.ROUND | Kind.MOVE, score=Score() as score):
                self._require_seated(score, seated)
                followed = moves if entry.is_move else ()
                rounds[version] = Round(
                    version, score, entry.inputs, followed, notes, seated=seated
                )
                moves = notes = ()
            case Entry(type=Kind.ADJUST, score=Score() as score):
                rounds[version] = Round(version, score, entry.inputs, adjustment=True)
            case Entry(type=Kind.AMEND, score=Score() as score):
                round = self.round(entry.round)
                self._require_seated(score, round.seated)
                rounds[round.id] = replace(round, score=score, inputs=entry.inputs)
            case Entry(type=Kind.REMOVE):
                rounds[self.line(entry.round).id] = None
            case Entry(type=Kind.PAID):
                rounds[version] = Round(
                    version, Score(()), {}, adjustment=True, payment=entry.payment
                )
            case Entry(type=Kind.SEATS) if entry.seating:
                terms, seated, dealer = reseated(self.game, terms, entry.seating)
                if self._scored:
                    seating = seated, dealer
                else:  # it decides who deals first, which the settings can then correct
                    due = terms.dealer if dealer is None else dealer
                    terms = replace(terms, dealer=dealer_among(seated, due, self.seated))
        if first := entry.first_removed:
            rounds |= {line.id: None for line in self.lines if line.id >= first}
        if entry.remove_from and self.game.lowest_wins:  # it was won among those seated then
            kept = [round.seated for round in self.rounds if rounds.get(round.id, round)]
            seated = kept[-1] if kept else seated
            seating = seated, None
        before = {round_id: self._rounds.get(round_id) for round_id in rounds}
        was = self.moves, self.notes, self.terms, self.ended, self.seated
        self._done.append(_Done(entry, version, before, *was, seating))
        self._scored += entry.type == Kind.ROUND
        another_end = (terms.target, terms.hands) != (self.terms.target, self.terms.hands)
        self.ended = entry.type == Kind.END or (self.ended and not another_end)
        self.moves, self.notes = moves, notes
        self._become(rounds, terms, seated)

    def _undo(self) -> None:
        if not self._done:
            raise Conflict("nothing_to_undo")
        done = self._done.pop()
        self._scored -= done.entry.type == Kind.ROUND
        self.moves, self.notes, self.ended = done.moves, done.notes, done.ended
        self._become(done.rounds, done.terms, done.seated)
        self._undone.append(done)

    def _become(self, rounds: dict[int, Round | None], terms: Terms, seated: Seats) -> None:
        self._rounds |= rounds
        self.terms, self.seated, self._lines = terms, seated, None
        self.sides = self.game.sides(len(terms.players))


def _not_a_newcomers(payment: Payment, then: tuple[str, ...], now: tuple[str, ...]) -> Payment:
    """Someone who joins under a name that a correction has freed made no earlier payment."""
    taken = set(map(same_person, now[len(then) :]))
    renamed = {old: new for old, new in zip(then, now, strict=False) if same_person(old) in taken}
    payer, payee, amount = payment
    return Payment(renamed.get(payer, payer), renamed.get(payee, payee), amount)


def _added(totals: BySide, points: BySide) -> BySide:
    return tuple(total + more for total, more in zip(totals, points, strict=True))
