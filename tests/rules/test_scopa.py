import pytest

from referee.rules import briscola, scopa
from referee.rules.cards import read_cards
from referee.rules.piles import with_the_rest
from referee.rules.scopa import Categories, Rules
from tests.refusals import code


def test_who_plays_and_to_what():
    assert (scopa.GAME.seats, scopa.GAME.target) == ((2, 3, 4), 11)
    assert (briscola.GAME.seats, briscola.GAME.target) == ((2, 3, 4), 2)
    assert [name for name, on in Rules().switches().items() if on] == ["primiera_needs_all_suits"]


@pytest.mark.parametrize(
    ("rules", "most"),
    [
        ({}, 22),
        ({"re_bello": True}, 23),
        ({"napola": True}, 32),
        ({"re_bello": True, "napola": True}, 33),
    ],
)
def test_a_deal_of_scopa_gives_from_one_point_to_all_of_them(rules, most):
    possible = [n for n in range(-1, 60) if scopa.can_be_dealt((n - 1, 1), Rules(**rules))]
    assert possible == list(range(1, most + 1))


@pytest.mark.parametrize(
    ("pile", "points"), [("Ad 2d 4d", 0), ("Ad 2d 3d 5d", 3), ("Ad 2d 3d 4d", 4), ("2d 3d 4d", 0)]
)
def test_a_napola_is_three_denari_or_more_from_the_asso(pile, points):
    rules = Rules(napola=True)
    won = scopa.categories(with_the_rest([read_cards(pile)]), rules)
    assert scopa.score(won, (0, 0), rules).items["napola"] == (points, 0)


@pytest.mark.parametrize(
    ("length", "denari", "settebello", "re_bello", "refused"),
    [
        (3, 0, 0, 0, None),
        (4, 0, 0, 0, None),
        (4, None, 0, 0, None),
        (5, None, 0, 0, None),
        (5, 0, 0, 0, "denari_do_not_fit"),
        (5, None, 1, 0, "denari_do_not_fit"),
        (6, None, 0, 0, "napola_holds_it"),
        (6, 0, 0, 0, "napola_holds_it"),
        (6, 1, 0, 0, None),
        (6, 1, 1, 0, "napola_is_longer"),
        (7, 1, 0, 0, "napola_holds_it"),
        (7, 1, 1, 0, None),
        (9, 1, 1, 0, None),
        (9, 1, 1, 1, "napola_is_longer"),
        (10, 1, 1, 0, "napola_holds_it"),
        (10, 1, 1, 1, None),
    ],
)
@pytest.mark.parametrize("swapped", [0, 1])
def test_a_napola_holds_its_denari(length, denari, settebello, re_bello, refused, swapped):
    sides = (1, denari, settebello, 1, re_bello, 1)
    won = Categories(*(None if side is None else side ^ swapped for side in sides), length)
    assert code(scopa.require_consistent, won, Rules(napola=True, re_bello=True), (0, 0)) == refused


def test_a_side_without_denari_cannot_have_the_primiera():
    won = Categories(0, 0, 0, 1, napola=0, napola_length=10)
    assert code(scopa.require_consistent, won, Rules(napola=True), (0, 0)) == "needs_denari"
    lenient = Rules(napola=True, primiera_needs_all_suits=False)
    assert code(scopa.require_consistent, won, lenient, (0, 0)) is None
