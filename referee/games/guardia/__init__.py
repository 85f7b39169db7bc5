"""Guardia's forms and words."""

from referee.games import primiera
from referee.games.guardia.follow import GuardiaFollower
from referee.games.guardia.lessons import LESSONS
from referee.games.guardia.marks import GuardiaMarks
from referee.games.guardia.questions import AccusoQuestion, CheckQuestion, OptionsQuestion
from referee.games.guardia.score import GuardiaScore
from referee.games.view import GameView
from referee.rules.guardia import GAME, deal, play
from referee.rules.guardia.score import ACCUSO, HONOURS, PRIZE, SCOPA
from referee.rules.primiera import VALUES
from referee.wording.language import N_

VIEW = GameView(
    game=GAME,
    title=N_("Guardia"),
    blurb=N_("Scopa meets Briscola"),
    emblem=("7d", "Ac", "Rs"),
    score=GuardiaScore,
    questions={"check": CheckQuestion, "accuso": AccusoQuestion, "options": OptionsQuestion},
    pages={"check": N_("Check a play"), "score": N_("Score a deal"), "accuso": N_("Accuso")},
    house={
        "must_capture": N_("A card that could capture may be left on the table"),
        "plain_takes_briscola": N_("An ordinary capture can take a briscola"),
        "accuso_own_suits": N_("The briscola must be the suit of a shown card"),
        "batch_draw": N_("Play all four cards, then draw four"),
        "capturer_leads": N_("The player after the dealer always leads"),
        "briscola_carries_over": N_("The briscola lasts into the next deal"),
        "last_play_scopa": N_("A scopa on the last play scores nothing"),
        **primiera.HOUSE,
    },
    lines={
        "scope": N_("Scope"),
        "accusi": N_("Accusi"),
        "denari": N_("Denari"),
        "settebello": N_("Settebello"),
        "primiera": N_("Primiera"),
        "cards": N_("Most cards"),
        "briscola": N_("Briscola points"),
    },
    featured="check",
    targets=(251, 351),
    counted_lines={"scope": SCOPA, "accusi": ACCUSO},
    facts={
        "scopa": SCOPA,
        "accuso": ACCUSO,
        "prize": PRIZE,
        "honours": HONOURS,
        "primiera": VALUES,
        "total": play.total,
        "guards": range(play.LOWEST_GUARD, play.HIGHEST_GUARD + 1),
        "plays": deal.PLAYS,
        "hand": deal.HAND,
    },
    card_values={card.rank: value for card, value in play.VALUE.items()},
    follower=GuardiaFollower(),
    marks=GuardiaMarks,
    dealing=N_(
        "Deal %(hand)s cards each and two face up on the table. "
        "Turn two more and set them aside: their sum is the guard."
    ),
    lessons=LESSONS,
)
