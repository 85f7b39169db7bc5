"""Who plays, and to what end."""

import secrets
from collections.abc import Mapping
from datetime import UTC, datetime

from referee.forms import fields
from referee.forms.fields import Form, FormData, Parsed, spelt
from referee.match import limits
from referee.match._values import read_day, read_stake
from referee.match.log import Setup, Terms, require_setup, require_terms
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
    final = Parsed(fields.switch)  # with `hands`: a level match ends too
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
        target, hands, final = self.target.data, self.hands.data, bool(self.final.data)
        if self.endless.data:
            require_one_ending(self)
        elif not (target or hands):
            target, hands, final = standing.target, standing.hands, standing.final
        dealer = standing.dealer if self.dealer.data is None else self.dealer.data
        return Terms(
            self.players.data or standing.players,
            target,
            hands,
            dealer,
            final and bool(hands),
            self.stake.data or standing.stake,
            self.title.data if self.title.typed else standing.title,
            self.date.data if self.date.typed else standing.date,
        )


def require_one_ending(form: TermsForm) -> None:
    """The API takes a target together with hands, but on a page one of them is a leftover."""
    if sum(bool(field.data) for field in (form.target, form.hands, form.endless)) > 1:
        raise Impossible("two_endings", "hands")


def as_form_data(terms: Terms) -> FormData:
    values = FormData({name: spelt(value) for name, value in vars(terms).items()})
    values["endless"] = spelt(not (terms.target or terms.hands))
    values.setlist("players", terms.players)
    return values


def fresh_id() -> str:
    return secrets.token_hex(12)


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
