"""Any other game: a blank tally."""

from dataclasses import dataclass, replace

from referee.rules.game import Game
from referee.rules.house import HouseRules
from referee.rules.problems import Impossible


@dataclass(frozen=True)
class Rules(HouseRules):
    lowest_wins: bool = False
    zero_sum: bool = False
    in_pairs: bool = False


def _under(game: Game, rules: Rules) -> Game:
    if rules.in_pairs and rules.zero_sum:
        raise Impossible("pairs_do_not_pay", "in_pairs")
    return replace(
        game,
        seats=(4,) if rules.in_pairs else GAME.seats,
        four_play_in_pairs=rules.in_pairs,
        open_table=not rules.in_pairs,
        zero_sum=rules.zero_sum,
        lowest_wins=rules.lowest_wins,
    )


GAME = Game(
    "other",
    Rules(),
    seats=tuple(range(2, 9)),
    four_play_in_pairs=False,
    open_table=True,
    negatives=True,
    reshaped=_under,
)
