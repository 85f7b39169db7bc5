"""What a game needs to teach itself: screens to read, and puzzles that its referee judges."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import ClassVar

from referee.forms.question import Answer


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
