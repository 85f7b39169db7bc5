"""The forms and words of Four Colour Cards."""

from dataclasses import replace

from referee.games.fourcolour.lessons import LESSONS
from referee.games.fourcolour.questions import CALL_NAMES, ClaimQuestion
from referee.games.fourcolour.score import HandScore, WaitsQuestion
from referee.games.view import GameView, Preset
from referee.rules.fourcolour import GAME, score
from referee.rules.fourcolour.melds import melds
from referee.wording.language import N_

# Starting points for a table's own rules. docs/rules.md names their sources.
PRESETS = (
    Preset(N_("Published rules"), {}),
    Preset(
        N_("Board Game Arena"),
        {
            "soldier_pairs": False,
            "chi_from_anyone": False,
            "discard_generals": False,
            "short_close_pays_eleven": True,
        },
    ),
    Preset(N_("Taiwan (十胡)"), {"bonus_card": False, "less_with_five": 2, "short_close_pays": 10}),
    Preset(
        N_("Vietnam (tứ sắc)"),
        {
            "minimum": 0,
            "closing_points": 0,
            "command_points": 1,
            "three_soldiers_points": 1,
            "four_soldiers_points": 4,
            "bonus_card": False,
            "chi_from_anyone": False,
            "discard_generals": False,
            "four_generals_as_others": True,
            "triples_locked": True,
            "four_doubles": True,
        },
    ),
)


VIEW = GameView(
    game=GAME,
    title=N_("Four Colour Cards"),
    blurb=N_("四色牌 · Tứ sắc"),
    emblem=("gE", "yH", "rK"),
    score=HandScore,
    questions={"claim": ClaimQuestion, "waits": WaitsQuestion},
    pages={"claim": N_("Who gets this card?"), "score": N_("Score a hand")},
    house={
        "soldier_pairs": N_("Two identical Soldiers are no meld"),
        "chi_from_anyone": N_("Only the next player, or the one who turned the card, may call Chi"),
        "bonus_counts_to_minimum": N_("The bonus helps to reach the minimum"),
        "short_close_pays_eleven": N_("A short close pays 11 to each opponent"),
        "discard_generals": N_("A General may not be discarded"),
        "bonus_card": N_("No bonus card is turned"),
        "four_generals_as_others": N_("Four Generals are worth the same as any other four"),
        "triples_locked": N_("Three or four identical cards in hand must stay together"),
        "four_doubles": N_("A win with four identical cards pays double"),
        "minimum": N_("Meld points needed to win"),
        "closing_points": N_("Paid for closing"),
        "command_points": N_("General, Advisor and Elephant of one colour"),
        "field_points": N_("Chariot, Horse and Cannon of one colour"),
        "three_soldiers_points": N_("Three Soldiers of different colours"),
        "four_soldiers_points": N_("Four Soldiers of different colours"),
        "less_with_five": N_("With five players, the minimum is lower by"),
        "short_close_pays": N_("What any short close pays each opponent, if above 0"),
    },
    variants=("bonus_card", "four_generals_as_others", "triples_locked", "four_doubles"),
    presets=PRESETS,
    lines={"melds": N_("Meld points"), "bonus": N_("Bonus")},
    targets=(25, 50, 100),
    facts={
        "melds": lambda rules: {
            " ".join(cards): meld
            for cards, meld in melds(replace(rules, soldier_pairs=True)).items()
        },
        "calls": CALL_NAMES,
        "hand": score.CLOSED_HAND,
        "dealt": score.CLOSED_HAND - 1,
        "flat_penalty": score.FLAT_PENALTY,
    },
    hands=(3, 4, 8),
    round_name=N_("Hand %(number)s"),
    save_as=N_("Save as hand %(number)s"),
    said=N_("red general, green horse"),
    rounds_name=N_("Hands"),
    featured="score",
    score_label=N_("Score hand %(number)s"),
    dealing=N_("Deal %(dealt)s cards each. The dealer takes one more and begins with a discard."),
    lessons=LESSONS,
    short=N_("4 Colours"),
    places=4,
    endless=True,
)
