"""The shared pages serve whatever a game declares."""

import re
from dataclasses import replace
from typing import ClassVar

from jinja2 import ChoiceLoader, DictLoader

from referee.forms.question import Answer, Question
from referee.games import GAMES
from referee.rules.scopa import GAME
from tests.support import Match


class Begin(Question):
    game = GAME

    def answer(self):
        return Answer({}, "Begun")


class StubFollower:
    forms: ClassVar = {"begin": Begin}

    def steps(self, moves, tally):
        return moves


def test_any_game_with_a_follower_can_be_followed(app, client, monkeypatch):
    monkeypatch.setitem(GAMES, "scopa", replace(GAMES["scopa"], follower=StubFollower()))
    pages = {"games/scopa/follow_begin.html": "{{ answer.headline }}"}
    app.jinja_env.loader = ChoiceLoader([DictLoader(pages), app.jinja_env.loader])
    link = re.search(
        r'id="follow"[^>]* href="([^"]+)', client.get(Match(client, "scopa").page).text
    )
    assert client.get(link[1]).text == "Begun"
