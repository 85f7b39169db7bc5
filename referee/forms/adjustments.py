"""Points as a table says them, with no minus sign: who gets or pays how much."""

from referee.forms import fields
from referee.forms.fields import Parsed
from referee.forms.question import Answer, Question
from referee.match import limits
from referee.match.terms import require_points
from referee.rules.game import BySide, Score
from referee.rules.problems import Unreadable, require_between, require_text
from referee.wording.cards import by_name, signed

_read_amount = fields.number(0, limits.POINTS)


class AmountsForm(Question):
    party = Parsed(fields.number(0, limits.PEOPLE - 1), way="payments")
    direction = Parsed(fields.word("gets", "pays"), way="payments")
    amount = Parsed(
        lambda text: _read_amount(text) if text.strip() else 0,
        each=True,
        way="payments",
        description="points",
    )

    def from_amounts(self) -> Answer:
        """Each side has an amount. Where points change hands, the party's own is unused."""
        party = require_between(self.party.needed, "party", 0, self.sides - 1)
        sign = 1 if self.direction.needed == "gets" else -1
        amounts = [*(self.amount.data or ()), *[0] * self.sides][: self.sides]
        if self.game.zero_sum:
            points = [-sign * amount for amount in amounts]
            points[party] -= sum(points)
        else:
            points = [sign * amount * (side == party) for side, amount in enumerate(amounts)]
        if not any(points):
            raise Unreadable("missing", "amount", label="points")
        return self.from_points(tuple(points))

    def from_points(self, points: BySide) -> Answer:
        require_points(self.game, points, self.sides, adjusting=True)
        headline = by_name(self.names, [signed(number) for number in points])
        return Answer({"points": points, "items": {}}, headline, score=Score(points))


class AdjustmentForm(AmountsForm):
    points = Parsed(fields.numbers(-limits.POINTS, limits.POINTS))
    note = Parsed(lambda text: require_text(" ".join(text.split()), "note", limits.NOTE_LENGTH))

    def answer(self) -> Answer:
        return (
            self.from_amounts()
            if self.on_page or self.party.typed
            else self.from_points(self.points.needed)
        )
