"""The primiera on its own."""

from referee.match.log import require_between
from referee.rules import primiera
from referee.rules.cards import Cards, read_cards
from referee.rules.game import Game
from referee.rules.house import depends_on
from referee.rules.problems import Unreadable
from referee.web.fields import Value
from referee.web.language import N_, _
from referee.web.questions import Answer, Question

HOUSE = {"primiera_needs_all_suits": N_("In the primiera a missing suit counts as zero")}


class PrimieraQuestion(Question):
    game = Game("primiera", primiera.PrimieraRules(), seats=(2, 3, 4))

    pile = Value(read_cards, blank=(), each=True)

    @property
    def sides(self) -> int:
        return len(self.pile.typed)

    def answer(self) -> Answer:
        piles = self.pile.data
        if not piles:
            raise Unreadable("missing", "pile")
        require_between(len(piles), "pile", 1, 4)
        result = primiera.compare(piles, self.rules.primiera_needs_all_suits)
        return Answer(
            {"totals": result.totals, "winner": result.winner},
            headline(result, self.names),
            [
                f"{name}: {arithmetic(best, total)}."
                for name, best, total in zip(self.names, result.best, result.totals, strict=True)
            ],
            depends_on=depends_on(
                self.rules,
                lambda rules: primiera.compare(piles, rules.primiera_needs_all_suits).winner,
            ),
        )


def headline(result: primiera.Primiera, names: list[str]) -> str:
    if result.winner is None:
        return _("Nobody wins the primiera")
    return _("Primiera to %(name)s", name=names[result.winner])


def arithmetic(best: Cards, total: int | None) -> str:
    if total is None:
        return _("a suit is missing")
    return f"{' + '.join(str(primiera.value(card)) for card in best) or 0} = {total}"
