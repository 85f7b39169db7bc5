"""Who plays, and to what end."""

import secrets
from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from referee.forms import fields
from referee.forms.fields import Form, FormData, Parsed, as_text
from referee.match import limits
from referee.match.tally import Tally
from referee.match.terms import Setup, Terms, require_setup, require_terms, same_person
from referee.match.values import read_day, read_stake
from referee.rules.game import Game
from referee.rules.problems import Impossible

MOST_PLAYERS = limits.PEOPLE


def read_name(text: str) -> str:
    return " ".join(text.split())


class TermsForm(Form):
    players = Parsed(read_name, each=True)
    target = Parsed(fields.number(1, limits.TARGET))
    hands = Parsed(fields.number(1, limits.ROUNDS))
    dealer = Parsed(fields.number(0, MOST_PLAYERS - 1))
    endless = Parsed(fields.switch)
    stake = Parsed(read_stake)
    title = Parsed(read_name)
    date = Parsed(read_day)

    def setup(self, game: Game, rules: Mapping[str, int]) -> Setup:
        """Every house rule is stored, so that a changed default never changes a match."""
        self.require_readable()
        terms = self._over(Terms(self.players.needed, game.target, game.hands))
        setup = Setup(game.name, terms, {**game.house.settings(), **rules}, now(), fresh_id())
        require_setup(game, setup)
        return setup

    def changed(self, game: Game, standing: Terms) -> Terms:
        self.require_readable()
        terms = self._over(standing)
        require_terms(game, terms, seated=len(standing.players))
        return terms

    def _over(self, standing: Terms) -> Terms:
        """Naming any way for the match to end replaces the others."""
        target, hands = self.target.data, self.hands.data
        if self.endless.data:
            require_one_ending(self)
        elif not (target or hands):
            target, hands = standing.target, standing.hands
        dealer = standing.dealer if self.dealer.data is None else self.dealer.data
        return Terms(
            self.players.data or standing.players,
            target,
            hands,
            dealer,
            self.stake.data or standing.stake,
            self.title.data if self.title.typed else standing.title,
            self.date.data if self.date.typed else standing.date,
        )


class SettingsForm(TermsForm):
    seen = Parsed(fields.number(0, limits.ENTRIES))  # the version that the form showed
    swap = Parsed(fields.switch)

    def merged(self, tally: Tally) -> Terms:
        """Only what was changed on the form, so that it puts back nothing of another phone's."""
        require_one_ending(self)
        shown = Tally(tally.game, tally.setup, tally.entries[: self.seen.data]).terms
        sent, players = self.changed(tally.game, shown), list(tally.players)
        edited: dict[str, Any] = {}
        for names in (("target", "hands"), ("dealer",), ("title",), ("date",), ("stake",)):
            if any(getattr(sent, name) != getattr(shown, name) for name in names):
                edited |= {name: getattr(sent, name) for name in names}
        sides = {same_person(name): at % tally.sides for at, name in enumerate(players)}
        for at, (old, new) in enumerate(zip(shown.players, sent.players, strict=True)):
            if old == new:
                continue
            # A newcomer's arrival may have been undone, and their place given to another.
            if at >= len(tally.setup.terms.players) and players[at : at + 1] not in ([old], [new]):
                raise Impossible("no_longer_playing", "players", text=old)
            moves = sides.get(same_person(new)) not in (None, at % tally.sides)
            if moves and tally.entries and not self.swap.data:
                raise Impossible("swaps_scores", "players", text=new)
            players[at] = new
        terms = replace(tally.terms, players=tuple(players), **edited)
        require_terms(tally.game, terms, seated=len(players))
        return terms


def require_one_ending(form: TermsForm) -> None:
    """The API takes a target together with hands, but on a page one of them is a leftover."""
    if sum(bool(field.data) for field in (form.target, form.hands, form.endless)) > 1:
        raise Impossible("two_endings", "hands")


def as_form_data(terms: Terms) -> FormData:
    values = FormData({name: as_text(value) for name, value in vars(terms).items()})
    values["endless"] = as_text(not (terms.target or terms.hands))
    values.setlist("players", terms.players)
    return values


def fresh_id() -> str:
    return secrets.token_hex(12)


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
