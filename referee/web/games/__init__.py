"""The games on offer, in the order of the home page."""

from referee.web.games import briscola, fourcolour, guardia, scopa

GAMES = {view.name: view for view in (guardia.VIEW, fourcolour.VIEW, scopa.VIEW, briscola.VIEW)}
ANY_GAME = f"<any({','.join(GAMES)}):game>"  # as part of a route
