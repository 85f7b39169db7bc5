"""Scoring a hand: its melds, the bonus, and who pays whom."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from referee.rules.fourcolour import Rules
from referee.rules.fourcolour.faces import COPIES, FACES, Face, Faces, in_order, require_in_the_deck
from referee.rules.fourcolour.melds import Meld, melds
from referee.rules.fourcolour.solver import best_split
from referee.rules.game import Score, award
from referee.rules.problems import Impossible, require_count

CLOSED_HAND = 21
FLAT_PENALTY = 11


@dataclass(frozen=True)
class Hand:
    table: tuple[Faces, ...]
    held: Faces
    winning: Face | None = None
    bonus: Face | None = None

    @property
    def cards(self) -> Faces:
        return sum(self.table, ()) + self.held + ((self.winning,) if self.winning else ())

    @property
    def bonus_points(self) -> int:
        return self.cards.count(self.bonus)


class Placed(NamedTuple):
    cards: Faces
    points: int
    on_table: bool
    takes_winning: bool = False


@dataclass(frozen=True)
class Layout:
    melds: tuple[Placed, ...]
    leftover: Faces

    @property
    def closed(self) -> bool:
        return not self.leftover

    @property
    def points(self) -> int:
        return sum(meld.points for meld in self.melds)

    @property
    def has_four(self) -> bool:
        return any(meld.cards == meld.cards[:1] * COPIES for meld in self.melds)


def require_possible(hand: Hand, count: int = CLOSED_HAND) -> None:
    require_in_the_deck(
        meld=sum(hand.table, ()),
        hand=hand.held,
        winning=filter(None, [hand.winning]),
        bonus=filter(None, [hand.bonus]),
    )
    require_count("hand", hand.cards, count)


def lay_out(hand: Hand, rules: Rules) -> Layout:
    table = table_melds(hand.table, rules)
    four_generals = melds(rules)[FACES[:1] * COPIES].on_table
    # The fourth lone General on the table lifts the other three to the worth of a four.
    fourth = sum(meld.cards == (hand.winning,) for meld in table) == COPIES - 1
    lone = four_generals - (COPIES - 1) if fourth else 1
    split, taker = best_split(hand.held, hand.winning, rules, lone)
    placed = [Placed(meld.cards, meld.on_table, True) for meld in table]
    if taker:
        placed.append(Placed(taker.cards, taker.on_table, True, takes_winning=True))
    placed = _with_generals_gathered(placed, four_generals)
    placed += [Placed(meld.cards, meld.in_hand, False) for meld in split.melds]
    return Layout(tuple(placed), split.leftover)


def table_melds(table: tuple[Faces, ...], rules: Rules) -> list[Meld]:
    known, found = melds(rules), []
    for cards in table:
        if meld := known.get(in_order(cards)):
            found.append(meld)
        elif cards[0].piece == "K" and len(set(cards)) == 1:
            found += [known[cards[:1]]] * len(cards)
        else:
            raise Impossible("not_a_meld", "meld", cards=cards)
    return found


def waits(hand: Hand, rules: Rules) -> dict[Face, int]:
    """The meld points of each card that would close these 20."""
    require_possible(hand, CLOSED_HAND - 1)
    layouts = {
        face: lay_out(Hand(hand.table, hand.held, face), rules)
        for face in FACES
        if hand.cards.count(face) < COPIES
    }
    return {face: layout.points for face, layout in layouts.items() if layout.closed}


def closings(hand: Hand) -> list[Hand]:
    """These cards, with each one in hand as the winning card."""
    held = in_order(hand.held)
    return [
        replace(hand, held=held[:at] + held[at + 1 :], winning=held[at])
        for at in map(held.index, dict.fromkeys(held))
    ]


@lru_cache(maxsize=32)
def possible_points(rules: Rules, with_a_four: bool = False) -> frozenset[int]:
    """What melds of 21 cards in all can be worth, given as many copies as they like."""
    known = melds(rules).values()
    kinds = {(len(meld.cards), worth) for meld in known for worth in (meld.on_table, meld.in_hand)}
    totals = [{0}]  # by the number of cards
    for cards in range(1, CLOSED_HAND + 1):
        fitting = [(size, worth) for size, worth in kinds if size <= cards]
        totals.append({total + worth for size, worth in fitting for total in totals[cards - size]})
    if with_a_four:
        fours = {worth for meld in known if meld.is_four for worth in (meld.on_table, meld.in_hand)}
        return frozenset(four + rest for four in fours for rest in totals[CLOSED_HAND - COPIES])
    return frozenset(totals[-1])


def each_pays(points: int, bonus: int, rules: Rules, has_four: bool = False) -> int:
    """What each opponent pays the closer. Negative when the close is short."""
    bonus *= rules.bonus_card
    shortfall = rules.minimum - points - bonus * rules.bonus_counts_to_minimum
    if shortfall > 0:
        flat = rules.short_close_pays or FLAT_PENALTY * rules.short_close_pays_eleven
        return -(flat or rules.closing_points + shortfall)
    times = 2 if has_four and rules.four_doubles else 1
    return times * (rules.closing_points + points + bonus - rules.minimum)


def settle(
    points: int, bonus: int, closer: int, players: int, rules: Rules, has_four: bool = False
) -> Score:
    each = each_pays(points, bonus, rules.for_players(players), has_four)
    bonus *= rules.bonus_card
    return Score(
        tuple(each * (players - 1) if seat == closer else -each for seat in range(players)),
        {"melds": award(points, closer, players), "bonus": award(bonus, closer, players)},
    )


def _with_generals_gathered(table: list[Placed], points: int) -> list[Placed]:
    lone = [meld for meld in table if len(meld.cards) == 1]
    for general in dict.fromkeys(meld.cards for meld in lone):
        same = [meld for meld in lone if meld.cards == general]
        if len(same) == COPIES:
            table = [meld for meld in table if meld.cards != general]
            table.append(same[-1]._replace(cards=general * COPIES, points=points))
    return table
