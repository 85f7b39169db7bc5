"""An evening as the pages show it."""

from dataclasses import dataclass
from functools import cached_property

from referee.evening.standings import Payment, Person, paid_in, standings, still_to_pay
from referee.match.tally import Tally
from referee.web.match import Match
from referee.web.matches import readable, store, without_copies


@dataclass
class Evening:
    matches: list[Match]  # oldest first

    @property
    def tallies(self) -> list[Tally]:
        return [match.tally for match in self.matches]

    @property
    def paying(self) -> list[Match]:
        return [match for match in self.matches if match.tally.game.zero_sum]

    @cached_property
    def people(self) -> list[Person]:
        return standings(self.tallies)

    @cached_property
    def payments(self) -> list[Payment]:
        return still_to_pay(self.tallies)

    @property
    def paid(self) -> list[tuple[Match, int, Payment]]:
        """Each with the match that holds it, and its id there."""
        made = ((match, paid_in(match.tally, self.tallies)) for match in self.matches)
        return [(match, *each) for match, payments in made for each in payments.items()]


def evening_of(match: Match) -> Evening:
    listed = without_copies(store().evening(match.stored))
    own = {match.stored.id: [match]}
    return Evening([one for each in listed for one in own.get(each.id) or readable([each])])
