"""The games on offer, in the order of the home page."""

from referee.games import briscola, fourcolour, guardia, scopa

GAMES = {view.name: view for view in (guardia.VIEW, fourcolour.VIEW, scopa.VIEW, briscola.VIEW)}
