"""A match as the pages show it."""

from dataclasses import dataclass
from typing import Any

from flask import abort

from referee.games import GAMES
from referee.games.view import Follower, GameView
from referee.match.entries import (
    KINDS,
    Amend,
    CutShort,
    Entry,
    Mark,
    Move,
    Moved,
    Scored,
    ThrowIn,
)
from referee.match.tally import Round, Tally
from referee.rules.problems import Unreadable
from referee.store.rows import StoredEvening, StoredMatch
from referee.web.chart import best_first
from referee.wording.language import _
from referee.wording.news import News


@dataclass
class Match:
    stored: StoredMatch
    tally: Tally
    evening: StoredEvening

    @property
    def key(self) -> str:
        return self.stored.key

    @property
    def view(self) -> GameView:
        return GAMES[self.tally.setup.game]

    @property
    def follower(self) -> Follower:
        return self.view.follower or abort(404)

    @property
    def names(self) -> list[str]:
        return self.tally.side_names

    @property
    def ranking(self) -> list[tuple[int, str, int]]:
        """Each side with its name and total, best first. Two keep their places on the sheet."""
        names, totals = self.names, self.tally.totals
        ranked = sorted(best_first(self.tally), key=lambda side: side in self.out_of_the_running)
        sides = ranked if len(ranked) > 2 else sorted(ranked)
        return [(side, names[side], totals[side]) for side in sides]

    @property
    def out_of_the_running(self) -> set[int]:
        """The sides that cannot win, whatever their totals."""
        return set(range(self.tally.sides)) - self.tally.contenders(self.tally.rounds)

    def number_of(self, round: Round | None) -> int:
        """A round's place on the sheet, or that of the next one."""
        return (self.tally.rounds.index(round) if round else len(self.tally.rounds)) + 1

    def last_round_of(self, player: int) -> int:
        """Its number, or 0 for someone who has sat at none."""
        numbered = enumerate(self.tally.rounds, 1)
        return max((number for number, round in numbered if player in round.seated), default=0)

    @property
    def marks(self) -> Any:
        form = self.view.marks
        return form.standing(self.tally) if form else None

    @property
    def known(self) -> dict[str, str]:
        """What the deal in progress can fill in on a form."""
        return self.view.marks.known_of(self.tally) if self.view.marks else {}

    @property
    def takes_marks(self) -> bool:
        open_to_us = self.stored.can_write and not self.tally.over
        return bool(self.view.marks and open_to_us and not self.tally.moves)

    @property
    def news(self) -> News:
        return News(self.tally, self.view.measure, self._own_step)

    @property
    def undo_label(self) -> str:
        """Short enough for its button, whatever the score."""
        match last := self.tally.to_undo:
            case Scored():
                return _(self.view.round_name, number=len(self.tally.rounds))
            case Amend():
                name = _(self.view.round_name, number=self.number_of(self.tally.round(last.round)))
                return _("correcting %(round)s", round=name)
        return self.news.step(last) if last else ""

    def _own_step(self, entry: Mark | Move) -> str:
        if isinstance(entry, Move):
            return self.follower.step(entry.inputs)
        return self.view.marks.step(entry.inputs, self.tally) if self.view.marks else ""

    @property
    def round_types(self) -> tuple[str, ...]:
        return ("points", "score") if self.view.judges else ("points",)

    def kind_of(self, sent: str) -> type[Entry]:
        """What the log calls an entry that was sent with this type."""
        follower, unsent = self.view.follower, (Scored, Mark, ThrowIn, Move, CutShort, Moved)
        kinds: dict[str, type[Entry]] = dict.fromkeys(self.round_types, Scored)
        kinds |= {name: kind for name, kind in KINDS.items() if kind not in unsent}
        kinds |= {"mark": Mark} if self.view.marks else {}
        kinds |= dict.fromkeys(follower.forms if follower else (), Move)
        if sent not in kinds:
            raise Unreadable("not_a_choice", "type", text=sent, allowed=(*kinds, "paid", "unpaid"))
        return kinds[sent]
