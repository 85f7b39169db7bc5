"""The question that every game has: what does this round score?"""

from itertools import zip_longest
from typing import ClassVar

from referee.forms import fields
from referee.forms.fields import FormData, Parsed
from referee.forms.question import Answer, Question
from referee.match import limits
from referee.match.entries import Inputs
from referee.match.tally import Conflict, Round, Tally
from referee.match.terms import require_points
from referee.rules.game import BySide, Score
from referee.rules.problems import Unreadable, require_per_side
from referee.wording.cards import by_name
from referee.wording.language import N_, _, ngettext
from referee.wording.names import brief
from referee.wording.problems import field_name

MOST_IN_A_DEAL = 200


class ScoreQuestion(Question):
    """Scores a round in one of several ways. Every game can take the points as typed."""

    ways_to_score: ClassVar[dict[str, str]]  # each way's label; the first is offered first
    rare_ways: ClassVar[tuple[str, ...]] = ()  # never the one that the next round opens in
    worth: ClassVar[dict[str, int]] = {}  # of one, for each count that can be noted in a deal

    way = Parsed(str)
    points = Parsed(fields.numbers(-limits.POINTS, limits.POINTS), way="points")

    def __init__(
        self, values: FormData, tally: Tally | None = None, round: Round | None = None
    ) -> None:
        super().__init__(values, tally)
        self.round = round  # the one being corrected

    @property
    def playing(self) -> tuple[int, ...]:
        return self.tally.playing(self.round) if self.tally else super().playing

    @property
    def dealer(self) -> int | None:
        return self.tally.dealer_of(self.round.id if self.round else None) if self.tally else None

    @property
    def in_use(self) -> list[Parsed]:
        """A page sends the fields of its other tabs too."""
        way = self.way.data
        return [field for field in super().in_use if not way or field.way in (None, way)]

    @property
    def inputs(self) -> Inputs:
        """What the round keeps: its own way's fields, in the one spelling that must always read."""
        way = self.chosen_way
        used = (field for field in self.fields.values() if field.typed and field.way in (None, way))
        return {field.name: field.kept for field in used if field.kept} | {"way": way}

    @classmethod
    def reopened(cls, round: Round, tally: Tally) -> FormData:
        """The values that a correction of this round starts from."""
        values = FormData(round.inputs or {"way": "points"})
        if round.places:
            _renumber(values, round.places, tally.sides)
        values["way"] = cls(values, tally).chosen_way
        values.setlist("points", [str(number) for number in round.score.points])
        return values

    @property
    def chosen_way(self) -> str:
        return self.way.data or self.way_of_the_input()

    @property
    def ways_to_offer(self) -> dict[str, str]:
        """A round sent to the API as bare points reopens that way in any game."""
        typed = {"points": N_("Totals")} if self.chosen_way == "points" else {}
        return {way: _(label) for way, label in (self.ways_to_score | typed).items()}

    def answer(self) -> Answer:
        way = self.chosen_way
        if way == "points":
            return self.as_typed()
        if way not in self.ways_to_score:
            raise Unreadable("not_a_choice", "way", text=way, allowed=tuple(self.ways_to_score))
        return self.score_by(way)

    def way_of_the_input(self) -> str:
        return "points"

    def score_by(self, way: str) -> Answer:
        raise NotImplementedError

    def as_typed(self) -> Answer:
        require_points(self.game, self.complete(self.points), self.sides)
        answer = self.scored(Score(self.points.data))
        doubt = self._doubt(self.points.data)
        if doubt and (self.warned or not (self.on_page and self._may_grow())):
            answer.data["warning"] = "unusual_total"
            answer.lines += [doubt, *[_("Count again, or save it as it is.")] * self.on_page]
        return answer

    def settle(self) -> Score:
        """A page's totals are saved against a warning only once that has been in sight."""
        score = super().settle()
        unwarned = "no_defaults" in self.values and self.chosen_way == "points" and not self.warned
        if unwarned and (doubt := self._doubt(score.points)):
            raise Conflict("unusual_total", "points", why=doubt)
        return score

    @property
    def warned(self) -> bool:
        return " ".join(self.points.typed) in self.values.getlist("warned")

    @property
    def brief_names(self) -> list[str]:
        return [brief(name, 12, self.tally.players if self.tally else ()) for name in self.names]

    @property
    def below_the_marks(self) -> list[str]:
        """A count that was changed here no longer follows the scoreboard."""
        return [
            _(
                "%(what)s, %(name)s: the scoreboard has %(noted)s, and this form has %(own)s.",
                what=field_name(count),
                name=name,
                noted=noted,
                own=own,
            )
            for count in self.worth
            for name, own, noted in zip(
                self.brief_names,
                self.fields[count].data or (),
                self.known.get(count, "").split(),
                strict=False,
            )
            if own < int(noted)
        ]

    def _doubt(self, points: BySide) -> str | None:
        for side, least in enumerate(self._worth_of_the_counts()):
            if points[side] < least:
                return _(
                    "What is noted for %(name)s is worth %(least)s alone.",
                    name=self.names[side],
                    least=least,
                )
        if self.can_be_dealt(points):
            return None
        return ngettext(
            "No deal hands out %(num)s point in all.",
            "No deal hands out %(num)s points in all.",
            sum(points),
        )

    def _worth_of_the_counts(self) -> list[int]:
        counts = [
            [worth * n for n in self.fields[name].data or ()] for name, worth in self.worth.items()
        ]
        return [sum(each) for each in zip_longest(*counts, fillvalue=0)][: self.sides]

    def _may_grow(self) -> bool:
        """Whether more digits in the last box would make totals that a deal can give."""
        *others, typed = self.points.data
        return any(
            not self._doubt((*others, longer))
            for scale in (10, 100)
            for longer in range(typed * scale, min(typed * scale + scale, MOST_IN_A_DEAL))
            if typed
        )

    def can_be_dealt(self, points: BySide) -> bool:
        return True

    def scored(self, score: Score, detail: object = None) -> Answer:
        data: dict[str, object] = {"points": score.points, "items": score.items}
        names = [self.names[side] for side in self.playing]
        points = [score.points[side] for side in self.playing]
        return Answer(data, by_name(names, points), score=score, detail=detail)

    def complete(self, numbers: Parsed) -> BySide:
        """A page has a box for each side, and none may be left blank."""
        if not all(part.strip() for part in numbers.typed):
            raise Unreadable("missing", numbers.name)
        return tuple(numbers.needed)

    def per_side(self, numbers: Parsed) -> BySide:
        return require_per_side(numbers.data or (0,) * self.sides, numbers.name, self.sides)


def _renumber(values: FormData, places: tuple[int, ...], players: int) -> None:
    """The fields that go by a player's index, after two players have been merged."""
    for name in values.keys() & {"closer", "party"}:
        values[name] = {str(then): str(now) for then, now in enumerate(places)}.get(
            values[name], ""
        )
    amounts = {now: n for now, n in zip(places, values.getlist("amount"), strict=False) if n != "0"}
    if "amount" in values:
        values.setlist("amount", [amounts.get(player, "0") for player in range(players)])
