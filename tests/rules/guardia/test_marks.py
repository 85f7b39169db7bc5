import pytest

from referee.rules.cards import read_cards
from referee.rules.guardia import Rules, marks
from referee.rules.guardia.marks import Marks, apply_mark
from tests.refusals import code

RULES = Rules()
DEALT = {"move": "deal", "dealer": "0", "guard": "5d Rc", "table": "2b 3s"}


def test_marks_count_up_and_are_set_anew():
    marks = Marks((0, 0, 0), (0, 0, 0))
    marks = apply_mark(marks, {"scope": "3 1 99", "scopa": "1", "accuso": "2", "cards": "5d Rc"})
    assert marks == Marks((3, 2, 99), (0, 0, 1), shown=("5d", "Rc"))
    assert apply_mark(marks, {"scopa": "0"}).scope == (4, 2, 99)
    assert apply_mark(marks, {"accuso": "0", "cards": "5s Rb"}).shown == ("5d", "Rc", "5s", "Rb")
    assert apply_mark(marks, {"accusi": "0 0 0"}).shown == ()
    assert code(apply_mark, marks, {"scopa": "3"}) == "out_of_range"
    assert code(apply_mark, marks, {"scope": "0 0 100"}) == "not_a_number"


def test_a_guard_and_a_briscola_are_noted_and_cleared():
    marks = Marks((0, 0), (0, 0), 9, "b")
    guards = [
        apply_mark(marks, {"guard": text}).guard for text in ("17", "re di coppe", "none", "")
    ]
    assert guards == [17, ("Rc",), None, 9]
    suits = [apply_mark(marks, {"briscola": text}).briscola for text in ("s", "c", "none")]
    assert suits == ["s", "c", None]


@pytest.mark.parametrize(
    ("guard", "most"),
    [(4, 1), (5, 3), (21, 3), (22, 1), (None, 3), ("5d 5c", 1), ("5d Rc", 3), ("Rc 5d", 3)],
)
def test_a_pair_as_the_guard_leaves_one_accuso(guard, most):
    guard = read_cards(guard) if isinstance(guard, str) else guard
    allowed = [n for n in range(6) if not code(marks.require_possible, Marks((), (0, n), guard))]
    assert allowed == list(range(most + 1))


@pytest.mark.parametrize(
    ("guard", "shown", "faults"),
    [
        (15, "", []),
        (14, "", ["wrong_ranks"]),
        (16, "", ["wrong_ranks"]),
        (15, "6d Cd", ["wrong_ranks"]),
        (None, "5d Rd 5c Rc", []),
        (None, "5s Rd", ["already_used"]),
        (read_cards("6d Cd"), "", ["wrong_ranks"]),
    ],
)
def test_an_accuso_is_judged_by_what_is_known_of_the_guard(guard, shown, faults):
    noted = Marks((0, 0), (0, 0), guard, shown=read_cards(shown))
    assert list(marks.accuso_faults(noted, read_cards("5s Rb"), None, RULES)) == faults


def test_the_last_deal_followed_replaces_the_marks_before_it():
    again = DEALT | {"guard": "2d 3d", "briscola": "s"}
    found = marks.of_followed([DEALT, again, {"move": "play", "play": "2s"}], RULES, 2)
    assert found == Marks((0, 0), (0, 0), ("2d", "3d"), "s")
    assert marks.last_briscola([{}, {"suit": "c"}, again]) == "c"
    assert marks.last_briscola([{"briscola": "none"}, again]) is None
