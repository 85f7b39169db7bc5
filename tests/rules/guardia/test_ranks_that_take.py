from random import Random

from referee.rules.cards import DECK
from referee.rules.guardia import Rules, play

RULES = Rules()


def test_the_ranks_that_would_take_are_those_of_the_cards_that_would():
    random = Random(1)
    for _ in range(300):
        table = tuple(random.sample(DECK, random.randint(1, 4)))
        guard, suit, wanted = random.randint(4, 22), random.choice("dcsb"), table[:2]
        takers = {
            card.rank
            for card in DECK
            if card not in table and card.suit != suit
            if not play.faults(play.Play(guard, table, card, wanted, suit), RULES)
        }
        asked = play.Play(guard, table, DECK[0], briscola=suit)
        assert set(play.ranks_that_would_take(asked, wanted, RULES)) == takers
