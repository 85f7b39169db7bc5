"""How a match stands. It is stored with each entry, so that lists and evenings replay no logs."""

from dataclasses import dataclass

from referee.match.entries import Move, Scored
from referee.match.tally import Tally
from referee.match.terms import Terms
from referee.match.values import seconds
from referee.rules.game import BySide


@dataclass(frozen=True)
class Summary:
    id: str
    game: str
    terms: Terms
    totals: BySide
    winner: int | None
    over: bool
    pays: bool  # its points change hands
    lowest_wins: bool
    rounds: int
    played: tuple[int, ...]  # indexes into its people
    seated: tuple[int, ...]
    started: str
    active: float  # when it began or its last round was scored, in seconds
    on_paper: bool
    damaged: bool = False

    @classmethod
    def of(cls, tally: Tally) -> "Summary":
        rounds, setup = len(tally.rounds), tally.setup
        scored = (e.at for e in tally.entries[::-1] if isinstance(e, Scored | Move) and e.score)
        return cls(
            setup.id,
            setup.game,
            tally.terms,
            tally.totals,
            tally.winner,
            tally.over,
            tally.game.zero_sum,
            tally.game.lowest_wins,
            rounds,
            tally.played,
            tally.seated,
            setup.started,
            max(seconds(setup.started), seconds(next(scored, setup.started))),
            on_paper=tally.ended and not rounds and bool(tally.lines),
        )

    @property
    def people(self) -> tuple[str, ...]:
        return self.terms.people
