"""The games on offer, in the order of the home page."""

from referee.web.games import guardia

GAMES = {view.name: view for view in (guardia.VIEW,)}
