from referee.rules import primiera
from referee.rules.cards import DECK, read_cards


def test_the_primiera_values_each_rank():
    assert [primiera.value(card) for card in DECK[:10]] == [16, 12, 13, 14, 15, 18, 21, 10, 10, 10]
    piles = [read_cards("7d 7c 7s"), read_cards("Fd Fc Fs Fb 2b")]
    assert primiera.compare(piles, True).totals == (None, 42)
    assert primiera.compare(piles, False).totals == (63, 42)
