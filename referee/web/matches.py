"""Opening and starting matches, for the pages and the API alike."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

from flask import abort, current_app, request

from referee.games import GAMES
from referee.games.view import Follower, GameView
from referee.match._evening import Person, paid_in, standings, still_to_pay
from referee.match._lineage import counting, following
from referee.match.log import Entry, Kind, Payment, Setup
from referee.match.tally import Conflict, Round, Tally
from referee.rules.problems import Unreadable
from referee.store.matches import Damaged, Store, Stored
from referee.web.chart import best_first
from referee.wording.language import _
from referee.wording.news import News

ANY_GAME = f"<any({','.join(GAMES)}):game>"  # as part of a route


@dataclass
class Match:
    stored: Stored

    @property
    def key(self) -> str:
        return self.stored.key

    @property
    def view(self) -> GameView:
        return GAMES[self.stored.setup.game]

    @property
    def follower(self) -> Follower:
        return self.view.follower or abort(404)

    @cached_property
    def tally(self) -> Tally:
        return Tally(self.view.game, self.stored.setup, store().entries(self.stored.id))

    @property
    def damaged(self) -> bool:
        try:
            return self.tally is None
        except Damaged:
            return True

    @property
    def names(self) -> list[str]:
        return self.tally.side_names

    @property
    def ranking(self) -> list[tuple[int, str, int]]:
        """Each side with its name and total, best first. Two keep their places on the sheet."""
        names, totals, winner = self.names, self.tally.totals, self.tally.winner
        # Where the lowest wins, someone who left may have a better total than the winner.
        ranked = sorted(best_first(self.tally), key=lambda side: side != winner)
        sides = ranked if len(ranked) > 2 else sorted(ranked)
        return [(side, names[side], totals[side]) for side in sides]

    def number_of(self, round: Round | None) -> int:
        """A round's place on the sheet, or that of the next one."""
        return (self.tally.rounds.index(round) if round else len(self.tally.rounds)) + 1

    def last_round_of(self, player: int) -> int:
        """Its number, or 0 for someone who has sat at none."""
        numbered = enumerate(self.tally.rounds, 1)
        return max((number for number, round in numbered if player in round.seated), default=0)

    @property
    def marks(self) -> Any:
        """Not cached, since recording an entry changes the tally."""
        form = self.view.marks
        return form.standing(self.tally) if form else None

    @property
    def known(self) -> dict[str, str]:
        """What the deal in progress can fill in on a form."""
        return self.view.marks.known_of(self.tally) if self.view.marks else {}

    @cached_property
    def rematch(self) -> "Match | None":
        later = store().rematch(self.stored)
        return Match(later) if later else None

    @cached_property
    def newest(self) -> "Match | None":
        later = store().newest(self.stored)
        return Match(later) if later else None

    @cached_property
    def evening(self) -> "Evening":
        stored = store().evening(self.stored)
        # A copy shares the tally. `self` would make a cycle, and keep the log past the request.
        matches = (copy(self) if each.id == self.stored.id else Match(each) for each in stored)
        return Evening([match for match in without_copies(matches) if not match.damaged])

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
        last = self.tally.to_undo
        if last and last.kind in (Kind.ROUND, Kind.AMEND):
            round = self.tally.round(last.round) if last.round else self.tally.rounds[-1]
            name = _(self.view.round_name, number=self.number_of(round))
            return _("correcting %(round)s", round=name) if last.round else name
        return self.news.step(last) if last else ""

    def _own_step(self, entry: Entry) -> str:
        if entry.kind is Kind.MOVE:
            return self.follower.step(entry.inputs)
        return self.view.marks.step(entry.inputs, self.tally) if self.view.marks else ""

    @property
    def round_types(self) -> tuple[str, ...]:
        return ("points", "score") if self.view.judges else ("points",)

    def kind_of(self, sent: str) -> Kind:
        """What the log calls an entry that was sent with this type."""
        follower, own = self.view.follower, (Kind.ROUND, Kind.MARK, Kind.MOVE)
        types = dict.fromkeys(self.round_types, Kind.ROUND)
        types |= {kind.value: kind for kind in Kind if kind not in own}
        types |= {"mark": Kind.MARK} if self.view.marks else {}
        types |= dict.fromkeys(follower.forms if follower else (), Kind.MOVE)
        if sent not in types:
            raise Unreadable("not_a_choice", "type", text=sent, allowed=tuple(types))
        return types[sent]

    def basis(self, sent: str, round_id: int | None = None) -> str:
        """What a form for this type of entry sends as `after`."""
        return f"#{self.tally.basis(self.kind_of(sent), round_id)}"

    def news_for(self, after: str | None, sent: str, round_id: int | None = None) -> str | None:
        """What has put a form out of date, if anything has.

        An entry that waited in line on a phone names the one before it by its id.
        """
        version = self.tally.basis(self.kind_of(sent), round_id)
        if not after or after in (f"#{version}", version and self.tally.entries[version - 1].id):
            return None
        seen = re.fullmatch(r"#([0-9]{1,9})", after)
        if seen or after == "#" or self.tally.has(after):
            last_seen = int(seen[1]) if seen else self.tally.version - 1
            # These do not move a new round's basis, so they may be older than its form.
            but = (Kind.AMEND, Kind.ADJUST) if self.kind_of(sent) is Kind.ROUND else ()
            return self.news.since(last_seen, round_id, but)
        return _("The entry before this one was not saved.")


@dataclass
class Evening:
    matches: list[Match]  # oldest first

    @property
    def tallies(self) -> list[Tally]:
        return [match.tally for match in self.matches]

    @property
    def paying(self) -> list[Match]:
        return [match for match in self.matches if match.tally.game.zero_sum]

    @cached_property
    def people(self) -> list[Person]:
        return standings(self.tallies)

    @cached_property
    def payments(self) -> list[Payment]:
        return still_to_pay(self.tallies)

    @property
    def paid(self) -> list[tuple[Match, int, Payment]]:
        """Each with the match that holds it, and its id there."""
        made = ((match, paid_in(match.tally, self.tallies)) for match in self.matches)
        return [(match, *each) for match, payments in made for each in payments.items()]

    def as_json(self) -> dict[str, Any]:
        return {
            "matches": [
                {
                    "game": t.game.name,
                    "players": t.terms.players,
                    "totals": t.totals,
                    "winner": t.winner,
                }
                for t in self.tallies
            ],
            "people": [{"name": p.name, "played": p.played, "won": p.won} for p in self.people],
            "payments": [p._asdict() | {"amount": _number(p.amount)} for p in self.payments],
        }


def _number(amount: Decimal) -> int | float:
    return int(amount) if amount == int(amount) else float(amount)


def store() -> Store:
    found: Store = current_app.extensions["store"]
    return found


def create(
    setup: Setup, entries: Sequence[Entry] = (), after: Match | None = None, **origin: Any
) -> str:
    current_app.extensions["throttle"].admit(request.remote_addr)
    if not after:
        return store().create(setup, entries, **origin)
    with store().writing():
        if store().rematch(after.stored):
            raise Conflict("already_followed", "after")
        later = following(after.stored.setup, setup)
        return store().create(later, entries, follows=after.stored.id, **origin)


def open_match(key: str, writing: bool = False) -> Match:
    stored = store().find(key) or abort(404)
    if writing and not stored.can_write:
        abort(403)
    return Match(stored)


def by_identity(matches: Iterable[Match]) -> dict[str, list[Match]]:
    copies = defaultdict(list)
    for match in matches:
        copies[match.stored.setup.identity].append(match)
    return copies


def without_copies(matches: Iterable[Match]) -> list[Match]:
    """Of each match, the copy that counts."""
    return [
        counting(whole, lambda match: match.tally)
        if len(copies) > 1 and (whole := [match for match in copies if not match.damaged])
        else copies[0]
        for copies in by_identity(matches).values()
    ]


def as_json(match: Match) -> dict[str, Any]:
    tally, follower = match.tally, match.view.follower
    form, marks = match.view.marks, match.marks
    keys = {"key": match.key} if match.stored.can_write else {}
    return keys | {
        "watch_key": match.stored.watch_key,
        "game": match.view.name,
        "players": tally.terms.players,
        "target": tally.terms.target,
        "hands": tally.terms.hands,
        "endless": not (tally.terms.target or tally.terms.hands),
        "stake": _number(tally.terms.stake),
        "title": tally.terms.title,
        "date": tally.terms.date,
        "seated": tally.seated,
        "rules": tally.rules.settings(),
        "version": tally.version,
        "totals": tally.totals,
        "winner": tally.winner,
        "dealer": tally.dealer,
        "rounds": [
            {
                "id": round.id,
                "points": round.score.points,
                "items": round.score.items,
                "seated": round.seated,
            }
            for round in tally.rounds
        ],
        "adjustments": [
            {"id": line.id, "points": line.score.points, "note": line.note}
            for line in tally.adjustments
        ],
        "rematch": match.rematch and match.rematch.key,
        "deal": follower.summary(tally) if follower and tally.moves else None,
        "marks": {name: getattr(marks, name) for name in form.public} or None if form else None,
    }
