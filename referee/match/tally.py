"""Replaying a log. Points are read from the entries and never worked out again."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import accumulate

from referee.match import limits
from referee.match.log import Entry, Inputs, Setup, Terms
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


@dataclass(frozen=True, slots=True)
class _Done:
    """An entry that stands, with what it overwrote: undo costs the same in a match of any size."""

    entry: Entry
    round_id: int
    round: Round | None
    moves: tuple[Inputs, ...]
    terms: Terms


class Tally:
    def __init__(self, game: Game, setup: Setup, entries: Iterable[Entry] = ()) -> None:
        self.game = game
        self.setup = setup
        self.terms = setup.terms
        self.rules = replace(game.house, **setup.rules)
        self.sides = game.sides(len(setup.terms.players))
        self.moves: tuple[Inputs, ...] = ()
        self.entries: list[Entry] = []
        self._rounds: dict[int, Round | None] = {}
        self._done: list[_Done] = []
        self._undone: list[_Done] = []
        for entry in entries:
            self.apply(entry)

    @property
    def version(self) -> int:
        return len(self.entries)

    @property
    def rounds(self) -> list[Round]:
        return [round for round in self._rounds.values() if round]  # an id never loses its place

    @property
    def race(self) -> list[BySide]:
        """The totals at the start and after each round."""
        points = (round.score.points for round in self.rounds)
        return list(accumulate(points, _added, initial=(0,) * self.sides))

    @property
    def totals(self) -> BySide:
        points = [round.score.points for round in self.rounds]
        return tuple(sum(each[side] for each in points) for side in range(self.sides))

    @property
    def at_the_end(self) -> bool:
        target, hands = self.terms.target, self.terms.hands
        return bool(
            (target and max(self.totals) >= target) or (hands and len(self.rounds) >= hands)
        )

    @property
    def winner(self) -> int | None:
        return leader(self.totals) if self.at_the_end else None

    @property
    def dealer(self) -> int:
        dealer = self.terms.dealer
        for round in self.rounds:
            dealer = self.game.next_dealer(dealer, len(self.terms.players), round.score)
        return dealer

    @property
    def to_undo(self) -> Entry | None:
        return self._done[-1].entry if self._done else None

    @property
    def to_redo(self) -> Entry | None:
        return self._undone[-1].entry if self._undone else None

    @property
    def side_names(self) -> list[str]:
        return [" & ".join(self.terms.players[side :: self.sides]) for side in range(self.sides)]

    def has(self, entry_id: str | None) -> bool:
        return any(entry.id == entry_id for entry in self.entries)

    def round(self, round_id: int | None) -> Round:
        if round := self._rounds.get(round_id or 0):
            return round
        raise Impossible("no_such_round", "round", given=round_id)

    def require_room_for(self, entry_type: str) -> None:
        """What a new entry must pass, though one already in a log need not."""
        if self.version >= limits.ENTRIES:
            raise Conflict("match_full", most=limits.ENTRIES)
        if entry_type in ("round", "move"):
            if self.winner is not None:
                raise Conflict("match_over")
            if len(self.rounds) >= limits.ROUNDS:
                raise Conflict("too_many_rounds", most=limits.ROUNDS)

    def apply(self, entry: Entry) -> None:
        if entry.type == "undo":
            self._undo()
        elif entry.type == "redo":
            if not self._undone:
                raise Conflict("nothing_to_redo")
            undone = self._undone.pop()
            self._do(undone.entry, undone.round_id)
        elif entry.type in ("amend", "remove"):
            self._do(entry, self.round(entry.round).id)
            self._undone.clear()
        else:
            self._do(entry, self.version + 1)
            self._undone.clear()
        self.entries.append(entry)

    def _do(self, entry: Entry, round_id: int) -> None:
        if entry.type == "abandon" and not self.moves:
            raise Conflict("no_deal")
        self._done.append(
            _Done(entry, round_id, self._rounds.get(round_id), self.moves, self.terms)
        )
        match entry:
            case Entry(type="round", score=Score() as score):
                self._rounds[round_id] = Round(round_id, score, entry.inputs)
                self.moves = ()
            case Entry(type="move", score=Score() as score):
                moves = (*self.moves, entry.inputs)
                self._rounds[round_id] = Round(round_id, score, entry.inputs, moves)
                self.moves = ()
            case Entry(type="move"):
                self.moves += (entry.inputs,)
            case Entry(type="abandon"):
                self.moves = ()
            case Entry(type="amend", score=Score() as score):
                amended = replace(self.round(round_id), score=score, inputs=entry.inputs)
                self._rounds[round_id] = amended
            case Entry(type="remove"):
                self._rounds[round_id] = None
            case Entry(terms=Terms() as terms):
                self.terms = terms

    def _undo(self) -> None:
        if not self._done:
            raise Conflict("nothing_to_undo")
        done = self._done.pop()
        self._rounds[done.round_id], self.moves, self.terms = done.round, done.moves, done.terms
        self._undone.append(done)


def _added(totals: BySide, points: BySide) -> BySide:
    return tuple(total + more for total, more in zip(totals, points, strict=True))
