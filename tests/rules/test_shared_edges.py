"""The limits of what all games share."""

from dataclasses import is_dataclass
from importlib import import_module
from pkgutil import walk_packages

import pytest

import referee.rules
from referee.rules import checks, fourcolour, piles, scopa
from referee.rules.cards import DECK, read_cards, require_distinct, require_on_table
from referee.rules.game import Score, award, leader, next_seat
from referee.rules.house import depends_on
from referee.rules.marks import Marks, after_mark
from referee.rules.problems import Illegal, Impossible
from referee.rules.settlement import transfers
from tests.refusals import code, refusal


def test_the_values_of_the_rules_cannot_be_changed_by_one_of_those_who_share_them():
    found = walk_packages(referee.rules.__path__, "referee.rules.")
    values = [each for module in found for each in vars(import_module(module.name)).values()]
    classes = [each for each in values if isinstance(each, type) and is_dataclass(each)]
    assert classes
    assert [each for each in classes if not each.__dataclass_params__.frozen] == []


def test_limits_include_their_ends():
    lengths = [code(checks.require_text, "x" * length, "name", 3) for length in (2, 3, 4, 5)]
    assert lengths == [None, None, "too_long", "too_long"]
    assert [n for n in range(9) if not code(checks.require_between, n, "", 2, 5)] == [2, 3, 4, 5]
    assert [n for n in range(5) if not code(checks.require_per_side, (0,) * n, "", 2)] == [2]
    assert [n for n in range(7) if not code(checks.require_count, "", DECK[:n], 2, 4)] == [2, 3, 4]
    assert refusal(checks.require_count, "", DECK[:5], 2, 4)[1] == {"given": 5, "needed": 4}
    assert refusal(checks.require_count, "", DECK[:5], 2)[1] == {"given": 5, "needed": 2}


def test_a_card_is_in_one_place_and_is_taken_only_from_the_table():
    assert code(require_distinct, table=DECK[:3], play=DECK[3:4]) is None
    assert refusal(require_distinct, table=DECK[:3], play=["2d"]) == (
        "repeated_card",
        {"card": "2d"},
    )
    assert code(require_on_table, DECK[:2], DECK[:3]) is None
    assert refusal(require_on_table, DECK[2:4], DECK[:3]) == ("not_on_table", {"card": "4d"})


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


def test_an_illegal_move_is_known_by_its_first_reason():
    assert Illegal(["not_higher", "below_guard"], "take").code == "not_higher"


def test_house_rules_know_their_changes_and_ranges():
    rules = fourcolour.Rules(minimum=8, closing_points=3, bonus_card=False)
    assert rules.changes() == {"minimum": 8, "closing_points": 3, "bonus_card": False}
    assert rules.ranges() == {
        "minimum": range(31),
        "less_with_five": range(31),
        "short_close_pays": range(101),
    } | {
        f"{name}_points": range(21)
        for name in ("closing", "command", "field", "three_soldiers", "four_soldiers")
    }


def test_an_answer_depends_on_a_switch_that_makes_it_impossible():
    def outcome(rules):
        if rules.fifteen:
            raise Impossible("wrong_sum")
        return [rules.napola, rules.ace_sweep_is_scopa]

    assert depends_on(scopa.Rules(), outcome) == ("napola", "fifteen")
    assert "ace_sweep_is_scopa" in depends_on(scopa.Rules(ace_sweep_is_scopa=True), outcome)
    assert depends_on(scopa.Rules(napola=True), outcome) == ("napola", "fifteen")


@pytest.mark.parametrize(
    ("totals", "paid"),
    [
        ((0, 0), []),
        ((-1, 1), [(0, 1, 1)]),
        ((-5, -3, 0, 3, 5), [(0, 4, 5), (1, 3, 3)]),
        ((2, -7, 9, -2, -2), [(1, 2, 7), (3, 0, 2), (4, 2, 2)]),
        ((-1, -9, 3, 7), [(1, 3, 7), (1, 2, 2), (0, 2, 1)]),
        ((6, 5, -4, -7), [(3, 1, 5), (2, 0, 4), (3, 0, 2)]),
    ],
)
def test_people_pay_in_their_order_and_the_largest_payment_is_listed_first(totals, paid):
    assert transfers(totals) == paid


def test_scope_need_two_cards_each_and_a_play_between_them():
    assert [n for n in range(8, 12) if code(piles.require_possible_scope, (9, n))] == [10, 11]
    for size, most in ((0, 0), (5, 2), (6, 3), (7, 3), (20, 10)):
        fit = [n for n in range(12) if not code(piles.require_cards_for_scope, [DECK[:size]], (n,))]
        assert fit == list(range(most + 1))


@pytest.mark.parametrize("sides", [2, 3])
def test_there_is_room_for_scope_just_when_some_split_of_the_deck_has_it(sides):
    splits = [(a, b, 40 - a - b) for a in range(41) for b in range(41 - a)]
    splits = [split[:sides] for split in splits if sides == 3 or not split[2]]
    for most_cards in (None, *range(sides)):
        fitting = [split for split in splits if leader(split) == most_cards]
        for scope in ((a, b, 3)[:sides] for a in range(12) for b in range(12)):
            fewest = (1, 7, 9)[:sides]
            room = any(
                all(n >= max(2 * s, f) for n, s, f in zip(split, scope, fewest, strict=True))
                for split in fitting
            )
            refused = code(piles.require_room_for_scope, [fewest], most_cards, scope)
            assert room != bool(refused), (most_cards, scope)


def test_two_level_piles_leave_a_third_twelve_cards_at_most():
    assert code(piles.require_room_for_scope, [(12, 12, 12)], None, (0, 0, 0)) is None
    assert (
        code(piles.require_room_for_scope, [(13, 13, 13)], None, (0, 0, 0)) == "no_room_for_scope"
    )


def test_marks_count_up_and_are_set_anew():
    marks = Marks.blank(3)
    assert (marks.scope, marks.accusi) == ((0, 0, 0), (0, 0, 0))
    marks = after_mark(marks, {"scope": "3 1 99", "scopa": "1", "accuso": "2", "cards": "5d Rc"})
    assert marks == Marks((3, 2, 99), (0, 0, 1), shown=("5d", "Rc"))
    assert after_mark(marks, {"scopa": "0"}).scope == (4, 2, 99)
    assert after_mark(marks, {"accuso": "0", "cards": "5s Rb"}).shown == ("5d", "Rc", "5s", "Rb")
    assert after_mark(marks, {"accusi": "0 0 0"}).shown == ()
    assert code(after_mark, marks, {"scopa": "3"}) == "out_of_range"
    assert code(after_mark, marks, {"scope": "0 0 100"}) == "not_a_number"


def test_a_guard_and_a_briscola_are_noted_and_cleared():
    marks = Marks((0, 0), (0, 0), 9, "b")
    guards = [
        after_mark(marks, {"guard": text}).guard for text in ("17", "re di coppe", "none", "")
    ]
    assert guards == [17, ("Rc",), None, 9]
    suits = [after_mark(marks, {"briscola": text}).briscola for text in ("s", "c", "none")]
    assert suits == ["s", "c", None]


@pytest.mark.parametrize(
    ("text", "blamed"),
    [
        ("re di stelle 3d 4d", "re di stelle"),
        ("re di", "re di"),
        ("re stelle 3d 4d", "re stelle"),
        ("2d stelle 3d 4d", "stelle"),
        ("2d e", "e"),
        ("a 3d", "a 3d"),
        ("a Rc", "a Rc"),
    ],
)
def test_only_the_words_of_the_unknown_card_are_blamed(text, blamed):
    assert refusal(read_cards, text) == ("unknown_card", {"text": blamed})


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("2d 3d 4d and a king of cups and the ace of swords", "2d 3d 4d Rc As"),
        ("a 7 of cups 2d e 3d il 4d", "7c 2d 3d 4d"),
        ("2d a two cups a six swords", "2d 2c 6s"),
        ("donna di coppe donna di cuori", "Fc Cc"),
        ("re bello 3d sette bello", "Rd 3d 7d"),
    ],
)
def test_small_words_between_cards_are_passed_over(text, cards):
    assert read_cards(text) == tuple(cards.split())
