from dataclasses import replace

from referee.match.entries import KINDS, Entry
from referee.match.tally import Tally
from referee.match.terms import Setup, Terms
from referee.rules import scopa
from referee.rules.game import Score

AT = "2026-01-01T00:00:00Z"
TERMS = Terms(("Ada", "Bea"), 11, None)
NAMES = {name: name for name in ("Ada", "Bea", *"ABCDE")}  # by id


def entry(kind, points=None, items=None, **more):
    score = {"score": Score(points, items or {})} if points else {}
    return KINDS[kind]("", AT, **score, **more)


def match(*entries, terms=TERMS, game=scopa.GAME):
    """A pair of numbers stands for a round."""
    entries = [each if isinstance(each, Entry) else entry("round", each) for each in entries]
    numbered = [replace(each, id=f"e{at}") for at, each in enumerate(entries)]
    return Tally(game, Setup(game.name, terms, {}, AT, "id"), numbered, NAMES)
