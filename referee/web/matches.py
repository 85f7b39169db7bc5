"""Opening and starting matches, for the pages and the API alike."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from flask import abort, current_app, request

from referee.games import GAMES
from referee.games.view import Follower, GameView
from referee.match._lineage import EVENING, counting
from referee.match.log import Entry, Kind, Setup
from referee.match.tally import Round, Tally
from referee.rules.game import BySide
from referee.rules.problems import Unreadable
from referee.rules.settlement import Transfer, transfers
from referee.store.matches import Damaged, Store, Stored
from referee.wording.figures import local_time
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

    def number_of(self, round: Round | None) -> int:
        """A round's place on the sheet, or that of the next one."""
        return (self.tally.rounds.index(round) if round else len(self.tally.rounds)) + 1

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
    def evening(self) -> BySide | None:
        """Each side's wins, over this match and the rematches that led to it tonight."""
        began, played = local_time(self.stored.setup.started), [self]
        while (earlier := store().previous(played[-1].stored)) and began - local_time(
            earlier.setup.started
        ) < EVENING:
            played.append(Match(earlier))
        winners = [match.tally.winner for match in played if not match.damaged]
        return tuple(map(winners.count, range(self.tally.sides))) if played[1:] else None

    @property
    def settlement(self) -> list[Transfer]:
        tally = self.tally
        return transfers(tally.totals) if tally.game.zero_sum and tally.at_the_end else []

    @property
    def takes_marks(self) -> bool:
        open_to_us = self.stored.can_write and not self.tally.over
        return bool(self.view.marks and open_to_us and not self.tally.moves)

    @property
    def news(self) -> News:
        return News(self.tally, self.view.measure, self._own_step)

    def _own_step(self, entry: Entry) -> str:
        if entry.kind is Kind.MOVE:
            return self.follower.step(entry.inputs)
        return self.view.marks.step(entry.inputs, self.tally) if self.view.marks else ""

    def kind_of(self, sent: str) -> Kind:
        """What the log calls an entry that was sent with this type."""
        follower, own = self.view.follower, (Kind.ROUND, Kind.MARK, Kind.MOVE)
        types = dict.fromkeys(("points", "score"), Kind.ROUND)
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
            return self.news.since(last_seen, round_id)
        return _("The entry before this one was not saved.")


def store() -> Store:
    found: Store = current_app.extensions["store"]
    return found


def create(setup: Setup, entries: Sequence[Entry] = (), **origin: Any) -> str:
    current_app.extensions["throttle"].admit(request.remote_addr)
    return store().create(setup, entries, **origin)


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
        "rules": tally.rules.settings(),
        "version": tally.version,
        "totals": tally.totals,
        "winner": tally.winner,
        "dealer": tally.dealer,
        "rounds": [
            {"id": round.id, "points": round.score.points, "items": round.score.items}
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
