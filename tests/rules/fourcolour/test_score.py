import pytest

from referee.rules.fourcolour import GAME, Rules, score, winner_deals
from referee.rules.fourcolour.faces import read_faces
from referee.rules.game import Score

RULES = Rules()


def test_the_published_game():
    assert (GAME.seats, GAME.hands, GAME.sides(4), GAME.zero_sum) == ((2, 3, 4, 5), 3, 4, True)
    on = [name for name, on in RULES.switches().items() if on]
    assert on == ["soldier_pairs", "chi_from_anyone", "discard_generals", "bonus_card"]
    assert max(score.possible_points(RULES)) == 41  # five fours in hand and a lone General


def test_melds_can_be_worth_only_what_their_points_add_up_to():
    assert score.possible_points(RULES) == set(range(1, 42)) - {40}


@pytest.mark.parametrize(
    ("points", "closed", "dealer"),
    [
        ((-1, 1, 0), None, 1),
        ((2, -1, -1), (10, 0, 0), 0),
        ((1, 1, -2), None, 2),
        ((-2, 1, 1), (9, 0, 0), 2),
        ((-2, 2, 0), (9, 0, 0), 2),
        ((0, 0, 0), None, 2),
        ((0, 0, 0), (0, 10, 0), 1),
    ],
)
def test_only_a_winner_takes_the_deal(points, closed, dealer):
    assert winner_deals(2, 3, Score(points, {"melds": closed} if closed else {})) == dealer


@pytest.mark.parametrize(
    ("points", "bonus", "rules", "each"),
    [
        (10, 0, {}, 1),
        (13, 3, {}, 7),
        (9, 3, {}, -2),
        (4, 0, {"closing_points": 3}, -9),
        (9, 0, {"short_close_pays_eleven": True}, -11),
        (7, 3, {"bonus_counts_to_minimum": True}, 1),
        (6, 3, {"bonus_counts_to_minimum": True}, -2),
        (13, 3, {"bonus_card": False}, 4),
        (13, 3, {"four_doubles": True, "closing_points": 3}, 18),
        (7, 0, {"four_doubles": True}, -4),
    ],
)
def test_what_each_opponent_pays(points, bonus, rules, each):
    paid = score.settle(points, bonus, 1, 4, Rules(**rules), has_four=True)
    assert paid.points == (-each, 3 * each, -each, -each)
    assert paid.items["bonus"] == (0, bonus if rules.get("bonus_card", True) else 0, 0, 0)


def test_nothing_is_doubled_without_a_four():
    rules = Rules(four_doubles=True)
    assert score.each_pays(13, 0, rules) == 4
    assert score.settle(13, 0, 0, 2, rules).points == (4, -4)


def test_a_hand_with_a_four_can_be_worth_the_most():
    assert score.possible_points(RULES, with_a_four=True) == set(range(7, 42)) - {40}


@pytest.mark.parametrize(("command_points", "points"), [(10, 14), (11, 14), (12, 15)])
def test_the_fourth_general_goes_where_it_scores_best(command_points, points):
    """Beside the other three it adds 5, and leaves two triples whole."""
    hand = score.Hand((read_faces("rK rK rK"),), read_faces("rA rA rA rE rE rE"), *read_faces("rK"))
    assert score.lay_out(hand, Rules(command_points=command_points)).points == points
