"""The moves of a followed deal as they are kept in the log, and the deal that they lead to."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from referee.match.log import Inputs
from referee.match.tally import Conflict, Tally
from referee.rules.cards import Cards, read_cards, read_suit
from referee.rules.guardia import Rules, deal
from referee.rules.guardia.deal import Deal
from referee.web import fields

TYPES = ("deal", "play", "accuso")


@dataclass(frozen=True)
class Step:
    type: str
    before: Deal
    after: Deal
    cards: Cards = ()  # the card played, or the two shown
    take: Cards = ()
    stands: bool = False


def steps(moves: Sequence[Inputs], tally: Tally) -> list[Step]:
    """Replays without judging, so that a later fix to the rules leaves old deals as they were."""
    done: list[Step] = []
    for move in moves:
        done.append(next_step(done[-1].after if done else None, move, tally))
    return done


def next_step(before: Deal | None, move: Inputs, tally: Tally) -> Step:
    def text(name: str) -> str:
        return str(move.get(name, ""))

    type = fields.word(*TYPES)(text("move"))
    if type == "deal":
        if before:
            raise Conflict("deal_in_progress")
        players = len(tally.terms.players)
        dealt = deal.start(
            cast(Rules, tally.rules),
            players,
            fields.number(0, players - 1)(text("dealer")),
            read_cards(text("guard")),
            read_cards(text("table")),
            read_suit(text("briscola")) if text("briscola") else None,
        )
        return Step(type, dealt, dealt)
    if not before or before.over:
        raise Conflict("no_deal")
    if type == "accuso":
        cards = read_cards(text("cards"))
        return Step(type, before, deal.after_accuso(before, cards, read_suit(text("suit"))), cards)
    card, take = fields.one_card(text("play")), read_cards(text("take"))
    return Step(type, before, deal.after_play(before, card, take), (card,), take, "stands" in move)


def current(tally: Tally) -> Deal:
    if not tally.moves:
        raise Conflict("no_deal")
    return steps(tally.moves, tally)[-1].after


def carried_briscola(tally: Tally) -> str | None:
    """Known only when the last deal was followed too."""
    rounds = tally.rounds
    if cast(Rules, tally.rules).briscola_carries_over and rounds and rounds[-1].moves:
        return steps(rounds[-1].moves, tally)[-1].after.briscola
    return None
