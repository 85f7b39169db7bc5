"""The primiera on its own."""

from referee.forms import fields
from referee.forms.fields import Parsed
from referee.forms.question import Answer, Question
from referee.rules import primiera
from referee.rules.cards import SUITS, Cards, read_cards
from referee.rules.checks import require_between
from referee.rules.house import depends_on
from referee.rules.problems import Unreadable
from referee.rules.scopa import GAME
from referee.wording.language import N_, _

HOUSE = {"primiera_needs_all_suits": N_("In the primiera a missing suit counts as zero")}


def require_entered(piles: tuple[Cards, ...], all_suits: bool | None, field: str) -> None:
    """On a page a missing suit means "not yet", until the table unticks `all_suits`."""
    fewest = len(SUITS) if all_suits else 1
    if any(len({card.suit for card in pile}) < fewest for pile in piles):
        raise Unreadable("missing", field)


class PrimieraQuestion(Question):
    game = GAME

    players = Parsed(fields.number(2, 3), blank=2)
    pile = Parsed(read_cards, blank=(), each=True)
    all_suits = Parsed(fields.switch)

    @property
    def sides(self) -> int:
        return (
            self.tally.sides if self.tally else min(max(len(self.pile.typed), self.players.data), 4)
        )

    def answer(self) -> Answer:
        piles = self.pile.data
        if not any(piles):
            raise Unreadable("missing", "pile")
        if self.all_suits.data:
            require_entered(piles, True, "pile")
        require_between(len(piles), "pile", 1, self.sides)
        result = primiera.compare(piles, self.rules.primiera_needs_all_suits)
        return Answer(
            {"totals": result.totals, "winner": result.winner},
            _headline(result, self.names),
            [
                f"{name}: {_arithmetic(best, total)}."
                for name, best, total in zip(self.names, result.best, result.totals, strict=False)
            ],
            rule="primiera",
            depends_on=depends_on(
                self.rules,
                lambda rules: primiera.compare(piles, rules.primiera_needs_all_suits).winner,
            ),
        )


def _headline(result: primiera.Primiera, names: list[str]) -> str:
    if result.winner is None:
        return _("Nobody wins the primiera")
    return _("Primiera to %(name)s", name=names[result.winner])


def _arithmetic(best: Cards, total: int | None) -> str:
    if total is None:
        return _("a suit is missing")
    return f"{' + '.join(str(primiera.value(card)) for card in best) or 0} = {total}"
