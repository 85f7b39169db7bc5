"""Four Colour Cards."""

from dataclasses import dataclass, replace

from referee.rules.game import Game, Score
from referee.rules.house import HouseRules, local, number


@dataclass(frozen=True)
class Rules(HouseRules):
    soldier_pairs: bool = True
    chi_from_anyone: bool = True
    bonus_counts_to_minimum: bool = False
    short_close_pays_eleven: bool = False
    discard_generals: bool = local(True)
    bonus_card: bool = local(True)
    four_generals_as_others: bool = local(False)
    triples_locked: bool = local(False)
    four_doubles: bool = local(False)
    minimum: int = number(10, 0, 30)
    closing_points: int = number(1, 0, 20)
    command_points: int = number(2, 0, 20)
    field_points: int = number(1, 0, 20)
    three_soldiers_points: int = number(3, 0, 20)
    four_soldiers_points: int = number(5, 0, 20)
    less_with_five: int = number(0, 0, 30)
    short_close_pays: int = number(0, 0, 100)

    def for_players(self, players: int) -> "Rules":
        """As they apply to a hand played by so many."""
        if players < 5 or not self.less_with_five:
            return self
        return replace(self, minimum=max(self.minimum - self.less_with_five, 0), less_with_five=0)


def winner_deals(dealer: int, players: int, score: Score) -> int:
    """With two players a short close has one gainer too, so ask who closed when that is known."""
    closed = score.items.get("melds", (1,) * players)
    gainers = [seat for seat, points in enumerate(score.points) if points > 0]
    if "melds" in score.items and not any(score.points):  # a win that pays nothing
        gainers = [seat for seat, points in enumerate(closed) if points]
    return gainers[0] if len(gainers) == 1 and closed[gainers[0]] else dealer


GAME = Game(
    "fourcolour",
    Rules(),
    seats=(2, 3, 4, 5),
    hands=3,
    four_play_in_pairs=False,
    zero_sum=True,
    next_dealer=winner_deals,
    open_table=True,
)
