"""Scopa's forms and words."""

from referee.games import primiera
from referee.games.scopa.check import CheckQuestion
from referee.games.scopa.marks import ScopaMarks
from referee.games.scopa.score import ScopaScore
from referee.games.view import GameView
from referee.rules.cards import RANKS
from referee.rules.primiera import VALUES
from referee.rules.scopa import GAME, SHORTEST_NAPOLA
from referee.wording.language import N_

VIEW = GameView(
    game=GAME,
    title=N_("Scopa"),
    blurb=N_("And Scopone"),
    emblem=("7b", "7c", "7d"),
    score=ScopaScore,
    questions={"check": CheckQuestion, "primiera": primiera.PrimieraQuestion},
    pages={"check": N_("Check a play"), "score": N_("Score a deal"), "primiera": N_("Primiera")},
    house={
        "napola": N_("Napola: Asso, 2 and 3 of denari score 3, and each next in order 1 more"),
        "re_bello": N_("Re bello: the Re of denari scores 1"),
        "ace_takes_all": N_("An Asso takes the whole table, unless another Asso is on it"),
        "ace_sweep_is_scopa": N_("When an Asso takes the whole table, that is a scopa"),
        "fifteen": N_("Scopa a 15: the card played and those taken must make 15"),
        "last_play_scopa": N_("The last play can be a scopa"),
        **primiera.HOUSE,
    },
    lines={
        "scope": N_("Scope"),
        "cards": N_("Most cards"),
        "denari": N_("Denari"),
        "settebello": N_("Settebello"),
        "primiera": N_("Primiera"),
        "re_bello": N_("Re bello"),
        "napola": N_("Napola"),
    },
    card_values={rank: value for value, rank in enumerate(RANKS, 1)},
    facts={"primiera": VALUES, "shortest_napola": SHORTEST_NAPOLA},
    bare_routes=("primiera",),
    variants=("fifteen", "ace_takes_all", "ace_sweep_is_scopa"),
    marks=ScopaMarks,
    targets=(11, 16, 21),
    counted_lines={"scope": 1},
    dealing=N_(
        "Deal three cards each and four face up on the table. "
        "For Scopone, deal nine each and four on the table, or ten each and none."
    ),
)
