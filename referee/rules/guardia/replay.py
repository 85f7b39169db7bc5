"""The moves of a followed deal as a log keeps them, and the deal that they lead to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from referee.rules.cards import Cards, read_cards, read_suit
from referee.rules.checks import require_count
from referee.rules.guardia import Rules, deal
from referee.rules.guardia.deal import Deal
from referee.rules.problems import Impossible

Move = Mapping[str, object]


@dataclass(frozen=True)
class Step:
    type: str
    before: Deal
    after: Deal
    cards: Cards = ()  # the card played, or the two shown
    take: Cards = ()
    stands: bool = False


def steps(moves: Sequence[Move], rules: Rules, players: int) -> list[Step]:
    """Replays without judging, so that a later fix to the rules leaves old deals as they were."""
    done: list[Step] = []
    dealers = [move for move in moves if type_of(move) == "dealer"]  # corrections, in mid-deal
    for move in moves:
        if move not in dealers:
            corrected = {**move, "dealer": dealers[-1]["dealer"]} if dealers else move
            done.append(next_step(done[-1].after if done else None, corrected, rules, players))
    return done


def type_of(move: Move) -> str:
    return str(move.get("move", "")).strip().lower()


def next_step(before: Deal | None, move: Move, rules: Rules, players: int) -> Step:
    def text(name: str) -> str:
        return str(move.get(name, "")).strip().lower()

    type, under_way = type_of(move), before and not before.over
    seated = text("dealer") in map(str, range(players))
    if type == "dealer" and before and under_way and seated:
        return Step(type, before, before)
    if type == "deal" and not before and seated:
        guard, table = read_cards(text("guard")), read_cards(text("table"))
        briscola = read_suit(text("briscola")) if text("briscola") else None
        dealt = deal.start(rules, players, int(text("dealer")), guard, table, briscola)
        return Step(type, dealt, dealt)
    if type == "accuso" and before and under_way:
        cards = read_cards(text("cards"))
        return Step(type, before, deal.after_accuso(before, cards, read_suit(text("suit"))), cards)
    if type == "play" and before and under_way:
        played, take = read_cards(text("play")), read_cards(text("take"))
        require_count("play", played, 1)
        after = deal.after_play(before, played[0], take)
        return Step(type, before, after, played, take, "stands" in move)
    raise Impossible("stray_move", "entries")
