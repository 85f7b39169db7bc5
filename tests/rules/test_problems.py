from referee.rules import problems
from referee.rules.cards import DECK
from referee.rules.problems import Illegal
from tests.refusals import code, refusal


def test_limits_include_their_ends():
    lengths = [code(problems.require_text, "x" * length, "name", 3) for length in (2, 3, 4, 5)]
    assert lengths == [None, None, "too_long", "too_long"]
    assert [n for n in range(9) if not code(problems.require_between, n, "", 2, 5)] == [2, 3, 4, 5]
    assert [n for n in range(5) if not code(problems.require_per_side, (0,) * n, "", 2)] == [2]
    assert [n for n in range(7) if not code(problems.require_count, "", DECK[:n], 2, 4)] == [
        2,
        3,
        4,
    ]
    assert refusal(problems.require_count, "", DECK[:5], 2, 4)[1] == {"given": 5, "needed": 4}
    assert refusal(problems.require_count, "", DECK[:5], 2)[1] == {"given": 5, "needed": 2}


def test_an_illegal_move_is_known_by_its_first_reason():
    assert Illegal(["not_higher", "below_guard"], "take").code == "not_higher"
