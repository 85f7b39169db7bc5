import pytest

from referee.rules import scopa
from referee.rules.game import Score, award, leader, next_seat


def test_the_deal_goes_round_and_only_four_play_in_pairs():
    assert [next_seat(seat, 5, Score(())) for seat in range(5)] == [1, 2, 3, 4, 0]
    assert [scopa.GAME.sides(players) for players in (2, 3, 4, 5)] == [2, 3, 2, 5]
    assert not scopa.GAME.zero_sum


def test_only_a_sole_leader_wins():
    assert [leader(each) for each in ([1, 3, 2], [3, 3, 1], [None, 0], [None])] == [
        1,
        None,
        1,
        None,
    ]
    assert award(5, 1, 3) == (0, 5, 0)
    with pytest.raises(ValueError, match="shorter"):
        Score.adding_up({"cards": (1, 0), "denari": (1,)})
