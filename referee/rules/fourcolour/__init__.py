"""Four Colour Cards."""

from dataclasses import dataclass

from referee.rules.game import Game, Score
from referee.rules.house import HouseRules


@dataclass(frozen=True)
class Rules(HouseRules):
    soldier_pairs: bool = True
    chi_from_anyone: bool = True
    bonus_counts_to_minimum: bool = False
    short_close_pays_eleven: bool = False


def winner_deals(dealer: int, players: int, score: Score) -> int:
    """With two players a short close has one gainer too, so ask who closed when that is known."""
    closed = score.items.get("melds", (1,) * players)
    gainers = [seat for seat, points in enumerate(score.points) if points > 0]
    return gainers[0] if len(gainers) == 1 and closed[gainers[0]] else dealer


GAME = Game(
    "fourcolour",
    Rules(),
    seats=(2, 3, 4),
    hands=3,
    four_play_in_pairs=False,
    zero_sum=True,
    next_dealer=winner_deals,
)
