"""Scoring a deal. Piles reduce to counts, and counts give the sheet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from referee.rules import primiera
from referee.rules.cards import DECK, RANKS, SETTEBELLO, SUITS, Card, Cards
from referee.rules.game import BySide, Score, award, leader
from referee.rules.guardia import Rules
from referee.rules.piles import (
    MOST_SCOPE,
    require_cards_for_scope,
    require_possible_scope,
    require_room_for_scope,
)
from referee.rules.primiera import Primiera, possible_holders, remaining, require_sizes, sums
from referee.rules.problems import Impossible

SCOPA = PRIZE = 5
ACCUSO = 3
HONOURS = {"A": 5, "R": 4, "C": 3, "F": 2}
POINTS_IN_THE_DECK = 81
MOST_ACCUSI = 3
HONOUR_FIELDS = {"A": "aces", "R": "kings", "C": "knights", "F": "knaves"}


@dataclass(frozen=True)
class Counts:
    """Prizes are the side that won them, or None. The rest is a number for each side."""

    most_cards: int | None
    settebello: int | None
    primiera: int | None
    denari: BySide
    honours: Mapping[str, BySide]


def count(piles: Sequence[Cards], rules: Rules) -> Counts:
    return Counts(
        most_cards=leader([len(pile) for pile in piles]),
        settebello=leader([SETTEBELLO in pile for pile in piles]),
        primiera=primiera.compare(piles, rules.primiera_needs_all_suits).winner,
        denari=tuple(sum(card.suit == "d" for card in pile) for pile in piles),
        honours={
            rank: tuple(sum(card.rank == rank for card in pile) for pile in piles)
            for rank in HONOURS
        },
    )


def score(counts: Counts, scope: BySide, accusi: BySide) -> Score:
    _require_within_limits(scope, accusi)
    return Score.adding_up(
        {
            "scope": tuple(SCOPA * made for made in scope),
            "accusi": tuple(ACCUSO * made for made in accusi),
            "denari": counts.denari,
            "settebello": award(PRIZE, counts.settebello, 2),
            "primiera": award(PRIZE, counts.primiera, 2),
            "cards": award(PRIZE, counts.most_cards, 2),
            "briscola": tuple(
                sum(worth * counts.honours[rank][side] for rank, worth in HONOURS.items())
                for side in (0, 1)
            ),
        }
    )


def require_consistent(
    counts: Counts,
    rules: Rules,
    scope: BySide = (0, 0),
    accusi: BySide = (0, 0),
    piles: Sequence[Cards] = (),
    best: Primiera | None = None,
) -> None:
    """Refuse a deal that no piles give, or whose scope do not fit the piles where known."""
    for side in (0, 1):
        denari, has_seven = counts.denari[side], counts.settebello == side
        honours = [held[side] for held in counts.honours.values()]
        if has_seven and not denari:
            raise Impossible("needs_denari", "settebello")
        if counts.primiera == side and rules.primiera_needs_all_suits and not denari:
            raise Impossible("needs_denari", "primiera")
        # The denari are the 2 to the 6, the settebello, and one of each honour.
        most_denari = 5 + has_seven + sum(held > 0 for held in honours)
        if denari > most_denari:
            raise Impossible("too_many_denari", "denari", given=denari, most=most_denari)
        most_cards = 18 + min(denari, 5 + has_seven) + sum(honours)
        if most_cards < {side: 21, None: 20}.get(counts.most_cards, 0):
            raise Impossible("pile_too_small", "cards", most=most_cards)
    _require_within_limits(scope, accusi)
    if piles:
        require_cards_for_scope(piles, scope)
    for side, cards in enumerate(best.best if best else ()):
        denari_named = any(card.suit == "d" for card in cards)
        if denari_named and (SETTEBELLO in cards) != (counts.settebello == side):
            raise Impossible("settebello_is_best", "settebello")
    if counts.primiera is None and rules.primiera_needs_all_suits and 0 in counts.denari:
        # The side with every denaro wins, unless the other has a whole suit.
        other = counts.denari.index(0)
        if not all(held[other] for held in counts.honours.values()):
            raise Impossible("primiera_not_tied", "primiera")
    fewest = tuple(_fewest_cards(counts, side) for side in (0, 1))
    require_room_for_scope([fewest], counts.most_cards, scope)
    if best:
        _require_piles_with(best, counts, scope)


def can_be_dealt(points: BySide) -> bool:
    """Whether some deal hands out this many points in all."""
    extras = {
        ACCUSO * accusi + SCOPA * scope - PRIZE * unwon
        for accusi in range(MOST_ACCUSI + 1)
        for scope in range(MOST_SCOPE + 1)
        for unwon in range(3)
    }
    return sum(points) - POINTS_IN_THE_DECK in extras


def _require_within_limits(scope: BySide, accusi: BySide) -> None:
    if sum(accusi) > MOST_ACCUSI:
        raise Impossible("too_many_accusi", "accusi", given=sum(accusi), most=MOST_ACCUSI)
    require_possible_scope(scope)


def _require_piles_with(best: Primiera, counts: Counts, scope: BySide) -> None:
    """Rank by rank, how many cards and how many denari the first side can hold."""
    holders = possible_holders(best)
    remaining("settebello", {counts.settebello} & {*holders[SETTEBELLO]})
    by_rank = []
    for rank in RANKS:
        ways = product(*(holders[Card(rank + suit)] for suit in SUITS))
        held = [(owners.count(0), int(owners[SUITS.index("d")] == 0)) for owners in ways]
        if rank in HONOURS:
            fitting = (each for each in held if each[0] == counts.honours[rank][0])
            held = remaining(HONOUR_FIELDS[rank], fitting)
        by_rank.append(held)
    sizes = (
        (cards, len(DECK) - cards) for cards, denari in sums(by_rank) if denari == counts.denari[0]
    )
    require_sizes(remaining("denari", sizes), counts.most_cards, scope)


def _fewest_cards(counts: Counts, side: int) -> int:
    """Its honours, and the denari that cannot be among them."""
    honours = [held[side] for held in counts.honours.values()]
    ranks_held = sum(held > 0 for held in honours)
    return sum(honours) + max(counts.denari[side] - ranks_held, counts.settebello == side)
