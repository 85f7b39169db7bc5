"""The games on offer, in the order of the home page."""

from referee.web.games import fourcolour, guardia

GAMES = {view.name: view for view in (guardia.VIEW, fourcolour.VIEW)}
