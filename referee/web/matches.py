"""Opening and starting matches, for the pages and the API alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from flask import abort, current_app, request

from referee.forms.fields import FormData
from referee.games import GAMES
from referee.games.view import Follower, GameView
from referee.match.log import Entry, Setup
from referee.match.tally import Round, Tally
from referee.rules.problems import Impossible
from referee.store.matches import Damaged, Store, Stored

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

    def standing_round(self, round_id: int) -> Round:
        try:
            return self.tally.round(round_id)
        except Impossible:
            abort(404)

    def number_of(self, round: Round | None, version: int | None = None) -> int:
        """A round's place on the sheet, or that of the next one as things stood at `version`."""
        tally = self.tally
        if round:
            return tally.rounds.index(round) + 1
        if version is not None and version < tally.version:
            tally = Tally(tally.game, tally.setup, tally.entries[: max(version, 0)])
        return len(tally.rounds) + 1

    @property
    def known(self) -> FormData:
        """What a round that is being followed can fill in on a form."""
        follower = self.view.follower
        return follower.known(self.tally) if follower and self.tally.moves else FormData()


def store() -> Store:
    found: Store = current_app.extensions["store"]
    return found


def create(setup: Setup, entries: Sequence[Entry] = (), token: str | None = None) -> str:
    current_app.extensions["throttle"].admit(request.remote_addr)
    return store().create(setup, entries, token)


def open_match(key: str, writing: bool = False) -> Match:
    stored = store().find(key) or abort(404)
    if writing and not stored.can_write:
        abort(403)
    return Match(stored)


def as_json(match: Match) -> dict[str, Any]:
    tally, follower = match.tally, match.view.follower
    keys = {"key": match.key} if match.stored.can_write else {}
    return keys | {
        "watch_key": match.stored.watch_key,
        "game": match.view.name,
        "players": tally.terms.players,
        "target": tally.terms.target,
        "hands": tally.terms.hands,
        "rules": tally.rules.switches(),
        "version": tally.version,
        "totals": tally.totals,
        "winner": tally.winner,
        "dealer": tally.dealer,
        "rounds": [
            {"id": round.id, "points": round.score.points, "items": round.score.items}
            for round in tally.rounds
        ],
        "deal": follower.summary(tally) if follower and tally.moves else None,
    }
