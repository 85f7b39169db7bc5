"""The forms and words of Four Colour Cards."""

from referee.games.fourcolour.claim import ClaimQuestion
from referee.games.fourcolour.score import HandScore, WaitsQuestion
from referee.games.view import GameView
from referee.rules.fourcolour import GAME, score
from referee.rules.fourcolour.melds import melds
from referee.wording.language import N_

VIEW = GameView(
    game=GAME,
    title=N_("Four Colour Cards"),
    blurb=N_("Melds from Chinese chess"),
    emblem=("gE", "yH", "rK"),
    score=HandScore,
    questions={"claim": ClaimQuestion, "waits": WaitsQuestion},
    pages={"claim": N_("Who gets this card?"), "score": N_("Score a hand")},
    house={
        "soldier_pairs": N_("Two identical Soldiers are no meld"),
        "chi_from_anyone": N_("Only the next player, or the one who turned the card, may call Chi"),
        "bonus_counts_to_minimum": N_("The bonus helps to reach 10"),
        "short_close_pays_eleven": N_("A short close pays 11 to each opponent"),
    },
    presets={
        N_("As on Board Game Arena"): (
            "soldier_pairs",
            "chi_from_anyone",
            "short_close_pays_eleven",
        )
    },
    lines={"melds": N_("Meld points"), "bonus": N_("Bonus")},
    targets=(25, 50, 100),
    facts={
        "melds": {" ".join(cards): meld for cards, meld in melds(soldier_pairs=True).items()},
        "hand": score.CLOSED_HAND,
        "most_points": score.MOST_MELD_POINTS,
        "minimum": score.MINIMUM,
        "closing": score.CLOSING_POINTS,
    },
    hands=(3, 4, 8),
    round_name=N_("Hand %(number)s"),
    save_as=N_("Save as hand %(number)s"),
    score_label=N_("Score hand %(number)s"),
)
