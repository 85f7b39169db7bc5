"""Who plays, and to what end."""

from collections.abc import Mapping
from datetime import UTC, datetime

from referee.forms import fields
from referee.forms.fields import Form, FormData, Parsed, spelt
from referee.match import limits
from referee.match.log import Setup, Terms, require_setup, require_terms
from referee.rules.game import Game
from referee.rules.problems import Impossible


class TermsForm(Form):
    players = Parsed(lambda name: " ".join(name.split()), each=True)
    target = Parsed(fields.number(1, limits.TARGET))
    hands = Parsed(fields.number(1, limits.ROUNDS))
    dealer = Parsed(fields.number(0, 3))

    def setup(self, game: Game, rules: Mapping[str, bool]) -> Setup:
        """Every house rule is stored, so that a changed default never changes a match."""
        self.require_readable()
        terms = self._over(Terms(self.players.needed, game.target, game.hands))
        setup = Setup(game.name, terms, {**game.house.switches(), **rules}, now())
        require_setup(game, setup)
        return setup

    def changed(self, game: Game, standing: Terms) -> Terms:
        self.require_readable()
        terms = self._over(standing)
        require_terms(game, terms, seated=len(standing.players))
        return terms

    def _over(self, standing: Terms) -> Terms:
        """Naming either way for the match to end replaces both."""
        ending = self.target.data, self.hands.data
        target, hands = ending if any(ending) else (standing.target, standing.hands)
        dealer = standing.dealer if self.dealer.data is None else self.dealer.data
        return Terms(self.players.data or standing.players, target, hands, dealer)


def require_one_ending(form: TermsForm) -> None:
    """The API takes both, but on a page one of them is a leftover."""
    if form.target.data and form.hands.data:
        raise Impossible("two_endings", "hands")


def as_form_data(terms: Terms) -> FormData:
    values = FormData({name: spelt(getattr(terms, name)) for name in ("target", "hands", "dealer")})
    values.setlist("players", terms.players)
    return values


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
