"""A question is a form that can answer itself. The API and the pages both show its `Answer`."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from referee.match import limits
from referee.match.log import Inputs, require_points
from referee.match.tally import Round, Tally
from referee.rules.checks import require_per_side
from referee.rules.game import BySide, Game, Score
from referee.rules.problems import Impossible, Unreadable
from referee.web import fields
from referee.web.fields import Form, Value, Values
from referee.web.language import N_, _


@dataclass
class Answer:
    data: dict[str, Any]
    headline: str
    lines: list[str] = field(default_factory=list)
    good: bool | None = None
    rule: str | None = None  # an anchor on the game's rules page
    depends_on: Sequence[str] | None = None
    score: Score | None = None
    outcome: str | None = None  # for the Save button, where bare points would say too little
    detail: Any = None  # whatever else the question's own template shows

    @property
    def message(self) -> str:
        return " ".join([f"{self.headline}.", *self.lines])

    def as_json(self) -> dict[str, object]:
        data = self.data | {"message": self.message}
        return data if self.depends_on is None else data | {"depends_on": self.depends_on}


class Question(Form):
    game: ClassVar[Game]
    remembered: ClassVar[tuple[str, ...]] = ()  # fields that hold for a whole deal

    def __init__(self, values: Values, tally: Tally | None = None) -> None:
        super().__init__(values)
        self.values = values
        self.tally = tally
        self.rules: Any = tally.rules if tally else self.game.house

    @classmethod
    def example(cls, values: dict[str, str]) -> Answer:
        return cls(Values(values)).ask()

    def ask(self) -> Answer:
        if switched := fields.read_switches(self.values, vars(self.rules)):
            for name, on in switched.items():
                if self.tally and on != getattr(self.rules, name):
                    raise Impossible("rule_is_fixed", name)
            self.rules = replace(self.rules, **switched)
        self.require_readable()
        return self.answer()

    def answer(self) -> Answer:
        raise NotImplementedError

    @property
    def sides(self) -> int:
        return self.tally.sides if self.tally else 2

    @property
    def names(self) -> list[str]:
        if self.tally:
            return self.tally.side_names
        return [_("Side %(letter)s", letter=letter) for letter in "ABCD"[: self.sides]]

    @property
    def inputs(self) -> Inputs:
        """What was entered, to be kept with the round."""
        entered = {field.name: field.typed for field in self.in_use if field.typed}
        return {name: typed[0] if len(typed) == 1 else typed for name, typed in entered.items()}


class ScoreQuestion(Question):
    """Scores a round in one of several ways. Every game can take the points as typed."""

    ways: ClassVar[dict[str, str]]  # each way's label; the first is offered first

    way = Value(str)
    points = Value(fields.numbers(-limits.POINTS, limits.POINTS), way="points")

    @property
    def in_use(self) -> list[Value]:
        """A page sends the fields of its other tabs too."""
        way = self.way.data
        return [field for field in super().in_use if not way or field.way in (None, way)]

    @classmethod
    def reopened(cls, round: Round, tally: Tally) -> Values:
        """The values that a correction of this round starts from."""
        values = Values(round.inputs or {"way": "points"})
        values["way"] = cls(values, tally).chosen_way
        values.setlist("points", [str(number) for number in round.score.points])
        return values

    @property
    def chosen_way(self) -> str:
        return self.way.data or self.way_of_the_input()

    @property
    def ways_on_offer(self) -> dict[str, str]:
        """A round sent to the API as bare points reopens that way in any game."""
        typed = {"points": N_("Totals")} if self.chosen_way == "points" else {}
        return {way: _(label) for way, label in (self.ways | typed).items()}

    def answer(self) -> Answer:
        way = self.chosen_way
        if way == "points":
            return self.as_typed()
        if way not in self.ways:
            raise Unreadable("not_a_choice", "way", text=way, allowed=tuple(self.ways))
        return self.worked_out(way)

    def settle(self) -> Score:
        """The score to record. An answer without one says why there is none."""
        answer = self.ask()
        if answer.score is None:
            raise Impossible("not_scored", why=answer.message)
        return answer.score

    def way_of_the_input(self) -> str:
        raise NotImplementedError

    def worked_out(self, way: str) -> Answer:
        raise NotImplementedError

    def as_typed(self) -> Answer:
        require_points(self.game, self.complete(self.points), self.sides)
        answer = self.scored(Score(self.points.data))
        if not self.can_be_dealt(self.points.data):
            answer.data["warning"] = "unusual_total"
            answer.lines.append(
                _(
                    "No deal hands out %(total)s points in all. Count again, or save it as it is.",
                    total=sum(self.points.data),
                )
            )
        return answer

    def can_be_dealt(self, points: BySide) -> bool:
        return True

    def scored(self, score: Score, detail: object = None) -> Answer:
        data: dict[str, object] = {"points": score.points, "items": score.items}
        return Answer(data, by_name(self.names, score.points), score=score, detail=detail)

    def complete(self, numbers: Value) -> BySide:
        """A page has a box for each side, and none may be left blank."""
        if not all(part.strip() for part in numbers.typed):
            raise Unreadable("missing", numbers.name)
        return tuple(numbers.needed)

    def per_side(self, numbers: Value) -> BySide:
        return require_per_side(numbers.data or (0,) * self.sides, numbers.name, self.sides)


def by_name(names: Sequence[str], points: BySide) -> str:
    return ", ".join(f"{name} {number}" for name, number in zip(names, points, strict=True))
