"""A deal as the whole table sees it, and its moves as a log keeps them.

Hands stay hidden, but for the cards of an accuso.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from referee.rules.cards import (
    DECK,
    Card,
    Cards,
    read_cards,
    read_suit,
    require_distinct,
    require_on_table,
)
from referee.rules.game import BySide, Score
from referee.rules.guardia import Rules, accuso, score
from referee.rules.guardia.play import Play, judge, total
from referee.rules.problems import Impossible, require_count

PLAYS = 36
HAND = 4

Move = Mapping[str, object]


@dataclass(frozen=True)
class Deal:
    rules: Rules
    players: int
    dealer: int
    guard: Cards
    table: Cards
    briscola: str | None
    turn: int
    plays: int = 0
    last_capturer: int | None = None
    piles: tuple[Cards, ...] = ((), ())
    scope: BySide = (0, 0)
    shown: tuple[tuple[Card, int], ...] = ()  # every card of an accuso, with its owner

    @property
    def over(self) -> bool:
        return self.plays == PLAYS

    @property
    def stock(self) -> int:
        rounds = self.plays // self.players
        drawn_by_each = rounds - rounds % HAND if self.rules.batch_draw else rounds
        return max(0, PLAYS - (HAND + drawn_by_each) * self.players)

    @property
    def draws_first(self) -> int:
        after_the_dealer = (self.dealer + 1) % self.players
        return after_the_dealer if self.last_capturer is None else self.last_capturer

    @property
    def accusi(self) -> BySide:
        return tuple(sum(seat % 2 == side for _, seat in self.shown) // 2 for side in (0, 1))

    @property
    def seen(self) -> set[Card]:
        """The cards that are in nobody's hand and not in the stock."""
        return {*self.guard, *self.table, *self.piles[0], *self.piles[1]}

    @property
    def owners(self) -> dict[Card, int]:
        """Shown cards that are still in hand."""
        seen = self.seen
        return {card: seat for card, seat in self.shown if card not in seen}

    @property
    def hidden(self) -> int:
        """How many cards the player in turn holds without having shown them."""
        held = (PLAYS - self.stock) // self.players - self.plays // self.players
        return held - list(self.owners.values()).count(self.turn)

    @property
    def accuso_cards(self) -> Cards:
        """The cards that an accuso could be made of now: none once it cannot be made."""
        gone, ranks = self.seen | set(dict(self.shown)), Counter(card.rank for card in self.guard)
        cards = tuple(card for card in DECK if card.rank in ranks and card not in gone)
        enough = Counter(card.rank for card in cards) >= ranks
        return cards if enough and self.hidden >= 2 else ()

    @property
    def guard_value(self) -> int:
        return total(self.guard)

    def play(self, card: Card, take: Cards = ()) -> Play:
        return Play(self.guard_value, self.table, card, take, self.briscola)


def start(
    rules: Rules, players: int, dealer: int, guard: Cards, table: Cards, briscola: str | None = None
) -> Deal:
    require_distinct(guard=guard, table=table)
    require_count("guard", guard, 2)
    require_count("table", table, 2)
    return Deal(rules, players, dealer, guard, table, briscola, turn=(dealer + 1) % players)


def hand_fault(deal: Deal, card: Card) -> str | None:
    """Why the player in turn cannot be holding this card. No table can let that stand."""
    _require_unseen(deal, "play", (card,))
    owner = deal.owners.get(card)
    if owner is None:
        return None if deal.hidden > 0 else "must_play_shown"
    return None if owner == deal.turn else "not_your_card"


def only_outcome(deal: Deal, card: Card) -> Cards | None:
    """What the card takes, when the player has no choice in it."""
    left = judge(deal.play(card), deal.rules)
    return left.can_take if left.ways + left.legal == 1 else None


def after_play(deal: Deal, card: Card, take: Cards) -> Deal:
    """Moves the cards, legally or not: a table may let a refused play stand."""
    _require_unseen(deal, "play", (card,))
    require_on_table(take, deal.table)
    after = replace(deal, plays=deal.plays + 1, turn=(deal.turn + 1) % deal.players)
    if take:
        after = _collected(after, deal.turn, (card, *take))
        if deal.play(card).matches_lone_card and (deal.rules.last_play_scopa or not after.over):
            scope = (made + (side == deal.turn % 2) for side, made in enumerate(deal.scope))
            after = replace(after, scope=tuple(scope))
    else:
        after = replace(after, table=(*deal.table, card))
    if deal.stock and not after.stock:
        after = replace(after, table=after.table + deal.guard)
    if after.over and after.last_capturer is not None:
        return _collected(after, after.last_capturer, after.table)
    if deal.rules.capturer_leads and _begins_a_round(after, drew=after.stock < deal.stock):
        return replace(after, turn=after.draws_first)
    return after


def accuso_faults(deal: Deal, shown: accuso.Accuso) -> dict[str, Cards]:
    _require_unseen(deal, "cards", tuple(card for card in shown.cards if card not in shown.used))
    faults = accuso.faults(shown, deal.rules)
    return faults if deal.hidden >= 2 else faults | {"no_hidden_cards": ()}


def after_accuso(deal: Deal, cards: Cards, suit: str) -> Deal:
    require_count("cards", cards, 2)
    require_distinct(shown=dict(deal.shown), cards=cards)
    _require_unseen(deal, "cards", cards)
    return replace(deal, briscola=suit, shown=(*deal.shown, *((card, deal.turn) for card in cards)))


def final_score(deal: Deal) -> Score:
    return score.score(score.count(deal.piles, deal.rules), deal.scope, deal.accusi)


def _begins_a_round(deal: Deal, drew: bool) -> bool:
    """When hands are played out whole, the lead can change only at a draw."""
    return drew if deal.rules.batch_draw else deal.plays % deal.players == 0


def _collected(deal: Deal, seat: int, cards: Cards) -> Deal:
    return replace(
        deal,
        table=tuple(card for card in deal.table if card not in cards),
        piles=tuple(pile + cards * (side == seat % 2) for side, pile in enumerate(deal.piles)),
        last_capturer=seat,
    )


def _require_unseen(deal: Deal, field: str, cards: Cards) -> None:
    for card in cards:
        if card in deal.seen:
            raise Impossible("already_seen", field, card=card)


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
    for move in moves:
        done.append(next_step(done[-1].after if done else None, move, rules, players))
    return done


def type_of(move: Move) -> str:
    return str(move.get("move", "")).strip().lower()


def next_step(before: Deal | None, move: Move, rules: Rules, players: int) -> Step:
    def text(name: str) -> str:
        return str(move.get(name, "")).strip().lower()

    type, under_way = type_of(move), before and not before.over
    if type == "deal" and not before and text("dealer") in map(str, range(players)):
        guard, table = read_cards(text("guard")), read_cards(text("table"))
        briscola = read_suit(text("briscola")) if text("briscola") else None
        dealt = start(rules, players, int(text("dealer")), guard, table, briscola)
        return Step(type, dealt, dealt)
    if type == "accuso" and before and under_way:
        cards = read_cards(text("cards"))
        return Step(type, before, after_accuso(before, cards, read_suit(text("suit"))), cards)
    if type == "play" and before and under_way:
        played, take = read_cards(text("play")), read_cards(text("take"))
        require_count("play", played, 1)
        after = after_play(before, played[0], take)
        return Step(type, before, after, played, take, "stands" in move)
    raise Impossible("stray_move", "entries")
