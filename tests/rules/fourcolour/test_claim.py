import pytest

from referee.rules.fourcolour import Rules, claim
from referee.rules.fourcolour.faces import Face, read_faces
from tests.refusals import code

RULES = Rules()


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
