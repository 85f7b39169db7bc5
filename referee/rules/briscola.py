"""Classic Briscola."""

from collections.abc import Iterable

from referee.rules.cards import Card, Cards, require_distinct
from referee.rules.game import BySide, Game, Score, award, leader
from referee.rules.house import HouseRules
from referee.rules.problems import Impossible, require_count

RANKS_UPWARDS = "24567FCR3A"
POINTS = {"A": 11, "3": 10, "R": 4, "C": 3, "F": 2}
POINTS_IN_THE_DECK = 120

GAME = Game("briscola", HouseRules(), seats=(2, 3, 4), target=2)


def points(cards: Iterable[Card]) -> int:
    return sum(POINTS.get(card.rank, 0) for card in cards)


def trick_winner(cards: Cards, briscola: str) -> int:
    require_distinct(cards=cards)
    require_count("cards", cards, 2, 4)

    def strength(card: Card) -> tuple[bool, bool, int]:
        return card.suit == briscola, card.suit == cards[0].suit, RANKS_UPWARDS.index(card.rank)

    return cards.index(max(cards, key=strength))


def score(card_points: BySide) -> Score:
    """One point for the deal, to whoever alone has most."""
    if min(card_points) < 0 or sum(card_points) != POINTS_IN_THE_DECK:
        given = sum(number for number in card_points if number > 0)
        raise Impossible("not_120", "card_points", given=given, needed=POINTS_IN_THE_DECK)
    if 1 in card_points:  # cards make every other share of the 120, among two sides or three
        raise Impossible("one_card_point", "card_points")
    return Score(award(1, leader(card_points), len(card_points)), {"card_points": card_points})
