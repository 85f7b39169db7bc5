"""The games on offer, in the order of the home page."""

from referee.games import briscola, fourcolour, guardia, other, scopa

_VIEWS = guardia.VIEW, fourcolour.VIEW, scopa.VIEW, briscola.VIEW, other.VIEW
GAMES = {view.name: view for view in _VIEWS}
RULES = {view.name: view.game for view in _VIEWS}
