from referee.rules import briscola
from referee.rules.cards import DECK, read_cards
from tests.refusals import code, refusal


def test_briscola_shares_out_120_points():
    assert [briscola.points([card]) for card in DECK[:10]] == [11, 0, 10, 0, 0, 0, 0, 2, 3, 4]
    assert briscola.score((0, 120)).points == (0, 1)
    assert briscola.score((60, 60)).points == (0, 0)
    assert briscola.score((2, 60, 58)).points == (0, 1, 0)
    assert code(briscola.score, (1, 119)) == "one_card_point"
    for shares, given in (((-1, 121), 121), ((1, 118), 119), ((60, 61), 121)):
        assert refusal(briscola.score, shares) == ("not_120", {"given": given, "needed": 120})


def test_a_trick_has_two_to_four_cards_and_goes_to_the_suit_led():
    assert [n for n in range(6) if not code(briscola.trick_winner, DECK[:n], "b")] == [2, 3, 4]
    assert briscola.trick_winner(read_cards("2d As 4d Ac"), "b") == 2
    assert briscola.trick_winner(read_cards("Ad As 2c Ab"), "c") == 2
