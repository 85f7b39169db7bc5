"""How a game presents itself: its forms, its words and its lessons."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, ClassVar, Protocol

from referee.forms.fields import FormData
from referee.forms.marking import MarkForm
from referee.forms.question import Answer, Question
from referee.forms.scoring import ScoreQuestion
from referee.match.entries import Inputs
from referee.match.tally import Tally
from referee.rules.game import Game, Score
from referee.wording.language import N_


class Puzzle:
    template: ClassVar[str]

    def judge(self, yes: bool, picked: Sequence[str]) -> tuple[bool, Answer]:
        """Whether the learner is right, and the referee's reasons. Raises if it cannot be read."""
        raise NotImplementedError


@dataclass(frozen=True)
class Step:
    title: str
    shows: str | Puzzle  # a template in the game's `learn` folder, or a puzzle
    hint: str = ""


@dataclass(frozen=True)
class Lessons:
    steps: tuple[Step, ...]
    fresh: Callable[[Random], Puzzle]

    @property
    def last_puzzle(self) -> int:
        """Its number, counting from 1. Fresh puzzles branch off there."""
        return max(n for n, step in enumerate(self.steps, 1) if isinstance(step.shows, Puzzle))


class Follower(Protocol):
    """For a game whose rounds can be entered move by move."""

    @property
    def forms(self) -> Mapping[str, type[Question]]:
        """By the type of move. The first one opens a round."""

    def steps(self, moves: Sequence[Inputs], tally: Tally) -> Sequence[Any]:
        """What each move did, for the game's own templates to show."""

    def record(
        self, type: str, values: FormData, tally: Tally
    ) -> tuple[dict[str, str], Score | None]:
        """The move as the log keeps it, and the round's score if it is the last."""

    def step(self, move: Inputs) -> str:
        """What Undo calls it."""

    def summary(self, tally: Tally) -> dict[str, object]:
        """The round in progress, for the API."""

    def advance(self, before: Any, move: Inputs, tally: Tally) -> tuple[Any, bool]:
        """The state after a logged move, and whether it ends the round. Raises if impossible."""


@dataclass(frozen=True)
class Preset:
    """It only fills in the form."""

    label: str
    rules: Mapping[str, int]


@dataclass(frozen=True)
class GameView:
    game: Game
    title: str
    blurb: str
    emblem: tuple[str, ...]  # cards that stand for the game on the home page
    score: type[ScoreQuestion]
    questions: Mapping[str, type[Question]]
    pages: Mapping[str, str]  # the label of each question that has a page; the first is the referee
    house: Mapping[str, str]  # what switching each house rule does, or what its number is
    lines: Mapping[str, str]  # the label of each line of the score sheet
    targets: tuple[int, ...]
    said: str = N_("three of coins and the king of cups")  # cards as one would dictate them
    goal: str = N_("%(game)s to %(target)s")
    round_name: str = N_("Deal %(number)s")
    rounds_name: str = N_("Deals")
    score_label: str = N_("Score deal %(number)s")
    save_as: str = N_("Save as deal %(number)s")
    hands: tuple[int, ...] = ()  # match lengths to offer, for a game that counts hands
    variants: tuple[str, ...] = ()  # house rules that make another game, and settle no dispute
    marks: type[MarkForm] | None = None
    counted_lines: Mapping[str, int] = field(default_factory=dict)  # in History, by their worth
    featured: str | None = None  # the page that the home page offers beside New match
    measure: str | None = None  # the line that shows how a round went, where its points do not
    facts: Mapping[str, Any] = field(default_factory=dict)  # what its templates quote of the rules
    # By rank, where captures add cards up. Cards show these, and the keyboard runs in their order.
    card_values: Mapping[str, int] = field(default_factory=dict)
    follower: Follower | None = None
    presets: tuple[Preset, ...] = ()
    dealing: str = ""  # how to deal, in a sentence or two that may quote `facts`
    lessons: Lessons | None = None
    short: str = ""  # in a row of games, where the title is too long
    places: int = 2  # at a new table
    endless: bool = False  # how the page offers a new match, whatever the API's default

    def __post_init__(self) -> None:
        object.__setattr__(self, "short", self.short or self.title)

    @property
    def judges(self) -> bool:
        """Whether it can work a score out, or takes only points."""
        return "score" in self.pages

    @property
    def name(self) -> str:
        return self.game.name

    def question(self, name: str) -> type[Question] | None:
        return self.score if name == "score" and self.judges else self.questions.get(name)
