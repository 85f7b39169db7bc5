"""The limits of Four Colour Cards: dealers, payments, claims and house rules."""

import pytest

from referee.rules.fourcolour import GAME, Rules, claim, score, winner_deals
from referee.rules.fourcolour.faces import Face, read_faces
from referee.rules.fourcolour.melds import melds
from referee.rules.fourcolour.solver import best_split
from referee.rules.game import Score
from referee.rules.problems import Ambiguous, Unreadable
from tests.refusals import code

RULES = Rules()


def test_the_published_game():
    assert (GAME.seats, GAME.hands, GAME.sides(4), GAME.zero_sum) == ((2, 3, 4, 5), 3, 4, True)
    on = [name for name, on in RULES.switches().items() if on]
    assert on == ["soldier_pairs", "chi_from_anyone", "discard_generals", "bonus_card"]
    assert max(score.possible_points(RULES)) == score.MOST_MELD_POINTS == 41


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


@pytest.mark.parametrize(
    ("cards", "rules", "worth"),
    [
        ("rK", {}, (1, 1)),
        ("rR rR", {}, (0, 0)),
        ("rR rR rR", {}, (1, 3)),
        ("rR rR rR rR", {}, (6, 8)),
        ("rK rK rK rK", {}, (8, 6)),
        ("rK rK rK rK", {"four_generals_as_others": True}, (6, 8)),
        ("rK rA rE", {}, (2, 2)),
        ("rR rH rC", {}, (1, 1)),
        ("rS yS gS", {}, (3, 3)),
        ("rS yS gS wS", {}, (5, 5)),
    ],
)
def test_each_meld_on_the_table_and_in_hand(cards, rules, worth):
    meld = melds(True, Rules(**rules))[read_faces(cards)]
    assert (meld.on_table, meld.in_hand) == worth
    assert meld.is_four == (cards in ("rR rR rR rR", "rK rK rK rK"))


@pytest.mark.parametrize(
    ("held", "winning", "matched", "points", "leftover"),
    [
        ("yR yR yR yH yC", None, 3, 3, "yC yH"),
        ("yR yR yH yC", "yR", 5, 1, ""),
        ("yR yR yR", "yR", 4, 6, ""),
        ("yR yR yR yH", "yC", 3, 3, "yC yH"),
        ("gK gK gK gA gE", None, 3, 3, "gA gE"),
        ("gK gK gK", "gK", 4, 8, ""),
        ("wS wS wS wS rS yS", None, 4, 8, "rS yS"),
    ],
)
def test_locked_threes_stay_whole(held, winning, matched, points, leftover):
    rules = Rules(triples_locked=True)
    split, _ = best_split(read_faces(held), winning and Face(winning), True, rules=rules)
    assert (split.matched, split.points) == (matched, points)
    assert sorted(split.leftover) == leftover.split()


@pytest.mark.parametrize(("lone", "points"), [(2, 3), (3, 8)])
def test_the_fourth_lone_general_makes_a_four(lone, points):
    general = Face("gK")
    layout = score.lay_out(score.Hand(((general,) * lone,), (), general), True)
    assert (layout.points, layout.has_four) == (points, lone == 3)
    assert [meld.takes_winning for meld in layout.melds].count(True) == 1
    assert all(meld.on_table for meld in layout.melds)


def test_a_fourth_general_is_worth_more_only_when_it_lies_alone():
    for held, kind, points in (("", "general", 5), ("gA gE", "court", 2)):
        split, taker = best_split(read_faces(held), Face("gK"), True, lone_general_worth=5)
        assert (taker.kind, split.points) == (kind, points)


def test_only_generals_lie_together_without_being_a_meld():
    for cards in ("rK gK", "rA", "rS", "rA rK", "rK rA"):
        assert code(score.table_melds, (read_faces(cards),), True) == "not_a_meld"


def decide(seat, *calls, card="rC", discarded=True, **rules):
    claims = tuple(claim.Claim(*call) for call in calls)
    return claim.decide(claim.Offer(5, Face(card), discarded, seat, claims), Rules(**rules))


@pytest.mark.parametrize("seat", range(5))
def test_equal_calls_go_in_turn_and_a_chi_may_be_for_the_next_player_only(seat):
    turn, calls = [(seat + step) % 5 for step in range(5)], [(at, "chi") for at in range(5)]
    assert [each.seat for each in decide(seat, *calls, discarded=False).standing] == turn
    void = {seat: "own_discard"} | dict.fromkeys(turn[2:], "not_your_chi")
    assert decide(seat, *calls, chi_from_anyone=False).void == void
    assert decide(seat, (turn[3], "hu"), (turn[2], "pong"), chi_from_anyone=False).void == {}


def test_only_a_discarded_general_can_be_against_the_rules():
    for card, discarded in (("rK", True), ("rK", False), ("rA", True), ("rS", True)):
        reasons = decide(0, card=card, discarded=discarded, discard_generals=False).reasons
        assert bool(reasons) == (card == "rK" and discarded)


def test_a_caller_sits_at_the_table_and_holds_twenty_cards_at_most():
    assert [seat for seat in range(-2, 7) if not code(decide, seat)] == [0, 1, 2, 3, 4]
    cards = read_faces("gK gA gE gR gH gC gS " * 3)
    assert code(decide, 0, (1, "hu", cards[:20])) is None
    assert code(decide, 0, (1, "hu", cards)) == "too_many_cards"


@pytest.mark.parametrize(
    ("call", "shown", "rest"),
    [
        ("chi", "rC rR rH", "rR rH"),
        ("chi", "rR rC rH", "rR rH"),
        ("chi", "rR rH rC", "rR rH"),
        ("chi", "rC", "rC"),
        ("pong", "rC rC", "rC rC"),
        ("pong", "rC rC rC", "rC rC"),
        ("chi", "rC rC rC rC", "rC rC rC"),
        ("gan", "rC rC rC rC rC", "rC rC rC rC rC"),
        ("chi", "gR gH rC", "gR gH rC"),
    ],
)
def test_a_whole_meld_is_shown_with_the_card_on_offer(call, shown, rest):
    whole = claim.Claim(1, call, read_faces(shown))
    assert claim.without_the_offer(whole, Face("rC"), RULES).cards == read_faces(rest)


@pytest.mark.parametrize(
    ("text", "kind", "blamed"),
    [
        ("horse", Ambiguous, "horse"),
        ("horse rK", Ambiguous, "horse"),
        ("horse cannon red", Ambiguous, "horse"),
        ("horse and red cannon", Ambiguous, "horse"),
        ("tuong do rK", Ambiguous, "tuong do"),
        ("horse blue rK", Unreadable, "horse blue"),
        ("blue horse rK", Unreadable, "blue horse"),
        ("blue rK rA", Unreadable, "blue"),
        ("H", Unreadable, "H"),
    ],
)
def test_a_piece_without_a_colour_is_ambiguous(text, kind, blamed):
    with pytest.raises(Unreadable) as raised:
        read_faces(text)
    assert (raised.type, raised.value.facts["text"]) == (kind, blamed)


def test_re_is_a_king_only_before_an_italian_colour():
    assert read_faces("re verde re gK ga rosso cavallo, re") == ("gK", "rE", "gK", "gA", "rH", "rE")
    assert read_faces("rE verde cavallo") == ("rE", "gH")
