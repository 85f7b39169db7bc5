"""How a game presents itself: its forms and its words."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from referee.rules.game import Game
from referee.web.questions import Question, ScoreQuestion


@dataclass(frozen=True)
class GameView:
    game: Game
    title: str
    blurb: str
    emblem: tuple[str, ...]  # cards that stand for the game on the home page
    score: type[ScoreQuestion]
    questions: Mapping[str, type[Question]]
    pages: Mapping[str, str]  # the label of each question that has a page; the first is the referee
    house: Mapping[str, str]  # what switching each house rule does
    lines: Mapping[str, str]  # the label of each line of the score sheet
    targets: tuple[int, ...]
    round_name: str
    score_label: str
    hands: tuple[int, ...] = ()  # match lengths to offer, for a game that counts hands
    lasting: Callable[[Any], tuple[str, ...]] = lambda rules: ()  # remembered from deal to deal
    presets: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.game.name

    def question(self, name: str) -> type[Question] | None:
        return self.score if name == "score" else self.questions.get(name)
