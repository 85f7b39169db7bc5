"""Who plays, and to what end."""

import time
from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

from referee.forms import fields
from referee.forms.amounts import read_stake
from referee.forms.fields import Form, FormData, Parsed, as_text
from referee.match import limits
from referee.match.terms import Setup, Terms, require_names, require_setup
from referee.match.values import fresh_id, now, read_day, seconds
from referee.rules.game import Game
from referee.rules.problems import Impossible


class NewMatch(NamedTuple):
    setup: Setup  # as if all its people were new to the evening
    names: tuple[str, ...]
    stake: Decimal | None


def read_name(text: str) -> str:
    return " ".join(text.split())


class TermsForm(Form):
    players = Parsed(read_name, each=True)
    target = Parsed(fields.number(1, limits.TARGET))
    hands = Parsed(fields.number(1, limits.ROUNDS))
    dealer = Parsed(fields.number(0, limits.PEOPLE - 1))
    endless = Parsed(fields.switch)
    stake = Parsed(read_stake)
    title = Parsed(read_name)
    date = Parsed(read_day)

    def new_match(self, game: Game, rules: Mapping[str, int]) -> NewMatch:
        """Every house rule is stored, so that a changed default never changes a match."""
        self.require_readable()
        people = tuple(fresh_id() for _ in self.players.needed)
        terms = self.over(Terms(people, game.target, game.hands))
        setup = Setup(game.name, terms, {**game.house.settings(), **rules}, now(), fresh_id())
        require_setup(game, setup)
        require_names(self.players.data)
        return NewMatch(setup, self.players.data, self.stake.data)

    def over(self, standing: Terms) -> Terms:
        """Naming any way for the match to end replaces the others."""
        target, hands = self.target.data, self.hands.data
        if self.endless.data:
            self.require_one_ending()
        elif not (target or hands):
            target, hands = standing.target, standing.hands
        return Terms(
            standing.people,
            target,
            hands,
            standing.dealer if self.dealer.data is None else self.dealer.data,
            self.title.data if self.title.typed else standing.title,
            self.date.data if self.date.typed else standing.date,
        )

    def require_past_date(self) -> None:
        """With a day to spare for the phone's time zone."""
        if self.date.data and seconds(self.date.data) > time.time() + 86_400:
            raise Impossible("date_to_come", "date")

    def require_one_ending(self) -> None:
        """The API takes a target together with hands, but on a page one of them is a leftover."""
        if sum(bool(field.data) for field in (self.target, self.hands, self.endless)) > 1:
            raise Impossible("two_endings", "hands")


def as_form_data(terms: Terms) -> FormData:
    values = FormData({name: as_text(value) for name, value in vars(terms).items()})
    values["endless"] = as_text(not (terms.target or terms.hands))
    return values
