"""Opening and starting matches, for the pages and the API alike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from flask import abort, current_app, request

from referee.match import limits
from referee.match.log import Entry, Setup, Terms, require_setup
from referee.match.tally import Round, Tally
from referee.rules.problems import Impossible
from referee.store.matches import Store, Stored
from referee.web import fields
from referee.web.fields import Form, Value, Values
from referee.web.games import GAMES
from referee.web.games.view import GameView


@dataclass
class Match:
    stored: Stored

    @property
    def key(self) -> str:
        return self.stored.key

    @property
    def view(self) -> GameView:
        return GAMES[self.stored.setup.game]

    @cached_property
    def tally(self) -> Tally:
        return self.replay()

    def replay(self) -> Tally:
        """A tally that is not kept, for going through many matches in little memory."""
        return Tally(self.view.game, self.stored.setup, store().entries(self.stored.id))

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
    def known(self) -> Values:
        """What a round that is being followed can fill in on a form."""
        follower = self.view.follower
        return follower.known(self.tally) if follower and self.tally.moves else Values()


class TermsForm(Form):
    players = Value(lambda name: " ".join(name.split()), each=True)
    target = Value(fields.number(1, limits.TARGET))
    hands = Value(fields.number(1, limits.ROUNDS))
    dealer = Value(fields.number(0, 3))

    def terms(self, standing: Terms) -> Terms:
        """Naming either way for the match to end replaces both."""
        self.require_readable()
        ending = self.target.data, self.hands.data
        target, hands = ending if any(ending) else (standing.target, standing.hands)
        dealer = standing.dealer if self.dealer.data is None else self.dealer.data
        return Terms(self.players.data or standing.players, target, hands, dealer)


class SetupForm(TermsForm):
    game = Value(fields.word(*GAMES))

    def setup(self, gathered: Mapping[str, bool] | None = None) -> Setup:
        """House rules come under their own names, or `gathered` as in the API's `rules`."""
        self.require_readable()
        game = GAMES[self.game.needed].game
        terms = self.terms(Terms(self.players.needed, game.target, game.hands))
        rules = fields.read_switches(self.values, game.house.switches()) | dict(gathered or {})
        # Every switch is stored, so that a changed default never changes a match.
        setup = Setup(game.name, terms, game.house.switches() | rules, now())
        require_setup(game, setup)
        return setup


def store() -> Store:
    found: Store = current_app.extensions["store"]
    return found


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")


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
