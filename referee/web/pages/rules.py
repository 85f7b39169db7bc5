"""A game's rules."""

from dataclasses import replace
from urllib.parse import urlsplit

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from referee.forms import fields
from referee.games import GAMES
from referee.web.matches import ANY_GAME
from referee.web.rendering import (
    came_from,
)

blueprint = Blueprint("rules", __name__)


@blueprint.get(f"/{ANY_GAME}/rules")
def page(game: str) -> ResponseReturnValue:
    back = came_from()
    if back and urlsplit(back).path.endswith("/rules"):  # its own menu leads here again
        back = None
    view = GAMES[game]
    rules = replace(view.game.house, **fields.read_rules(request.args, view.game.house))
    return render_template(f"games/{game}/rules.html", view=view, rules=rules, back=back)
