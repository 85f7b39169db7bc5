from random import Random

import pytest

from referee.rules.fourcolour import Rules, score
from referee.rules.fourcolour.faces import FACES, Face, read_faces
from referee.rules.fourcolour.melds import melds
from referee.rules.fourcolour.score import Hand, lay_out, possible_points
from referee.rules.fourcolour.solver import best_split
from tests.fourcolour_oracle import exhaustive, random_hand
from tests.refusals import code

CROWDED = [face for face in FACES if face.piece == "S" or face.colour == "r"]
RULES = Rules()


@pytest.mark.parametrize("faces", [FACES, CROWDED], ids=["any", "crowded"])
@pytest.mark.parametrize(
    "house", [{}, {"soldier_pairs": False}, None], ids=["published", "no pairs", "random"]
)
def test_the_solver_agrees_with_an_exhaustive_search(faces, house):
    random, closed = Random(1), 0
    for _ in range(300):
        own = {name: random.random() < 0.5 for name in Rules().switches()}
        own |= {
            name: random.choice(span[: random.choice([4, 21])])
            for name, span in Rules().ranges().items()
        }
        rules = Rules(**(own if house is None else house))
        cards = random_hand(random, faces)
        winning = cards[0] if random.random() < 0.9 else None
        held = cards[1:] if winning else cards
        layout = lay_out(Hand((), held, winning), rules)
        found = 21 - len(layout.leftover), layout.points, layout.has_four and rules.four_doubles
        assert found == exhaustive(held, winning, rules)
        assert not layout.closed or layout.points in possible_points(rules)
        placed = [card for meld in layout.melds for card in meld.cards]
        assert sorted([*placed, *layout.leftover]) == sorted(cards)
        closed += layout.closed
    assert 30 < closed < 290


@pytest.mark.parametrize(
    ("table", "held", "winning", "points"),
    [
        ([], "rS yS gS wS " * 3, "", 15),
        ([], "rK rA rA rE rE", "", 1),
        (["rK", "rK rK", "rK"], "", "", 8),
        (["rK rK rK"], "", "rK", 8),
        (["rK rK rK"], "rK", "", 4),
        (["rK rK rK"], "rA rE", "rK", 5),
        (["rK rK rK"], "rA rA rE rE", "rK", 8),
        ([], "rK rK rK", "rK", 8),
        ([], "rK rK rK rK", "", 6),
        ([], "rH rH", "rH", 1),
        ([], "rH rH rH rR rC", "rH", 4),
    ],
)
def test_splits_that_greed_gets_wrong(table, held, winning, points):
    hand = Hand(tuple(map(read_faces, table)), read_faces(held), *read_faces(winning))
    layout = lay_out(hand, Rules())
    assert (layout.closed, layout.points) == (True, points)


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
    meld = melds(Rules(**rules))[read_faces(cards)]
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
    split, _ = best_split(read_faces(held), winning and Face(winning), rules)
    assert (split.matched, split.points) == (matched, points)
    assert sorted(split.leftover) == leftover.split()


@pytest.mark.parametrize(("lone", "points"), [(2, 3), (3, 8)])
def test_the_fourth_lone_general_makes_a_four(lone, points):
    general = Face("gK")
    layout = score.lay_out(score.Hand(((general,) * lone,), (), general), RULES)
    assert (layout.points, layout.has_four) == (points, lone == 3)
    assert [meld.takes_winning for meld in layout.melds].count(True) == 1
    assert all(meld.on_table for meld in layout.melds)


def test_a_fourth_general_is_worth_more_only_when_it_lies_alone():
    for held, kind, points in (("", "general", 5), ("gA gE", "court", 2)):
        split, taker = best_split(read_faces(held), Face("gK"), RULES, lone_general_worth=5)
        assert (taker.kind, split.points) == (kind, points)


def test_only_generals_lie_together_without_being_a_meld():
    for cards in ("rK gK", "rA", "rS", "rA rK", "rK rA"):
        assert code(score.table_melds, (read_faces(cards),), RULES) == "not_a_meld"
