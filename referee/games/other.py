"""The blank tally's form and words."""

from typing import ClassVar

from referee.forms.scoring import ScoreQuestion
from referee.games.view import GameView
from referee.rules.other import GAME
from referee.wording.language import N_


class TypedScore(ScoreQuestion):
    game = GAME
    ways_to_score: ClassVar = {"points": N_("Totals")}


VIEW = GameView(
    game=GAME,
    title=N_("Any other game"),
    short=N_("Other"),
    blurb=N_("A blank tally"),
    emblem=("3c", "2s", "Ad"),
    score=TypedScore,
    questions={},
    pages={},
    house={
        "lowest_wins": N_("The lowest total wins"),
        "zero_sum": N_("Points are paid between the players, so each round adds up to zero"),
        "in_pairs": N_("Four play as two pairs"),
    },
    lines={},
    targets=(21, 31, 100),
    round_name=N_("Round %(number)s"),
    rounds_name=N_("Rounds"),
    score_label=N_("Score round %(number)s"),
    save_as=N_("Save as round %(number)s"),
    endless=True,
)
