from dataclasses import replace

import pytest

from referee.match import limits, terms
from referee.match.terms import Setup, Terms
from referee.rules import fourcolour, scopa
from tests.match.logs import AT, TERMS
from tests.refusals import code, refusal


def test_limits_are_never_lowered_since_old_files_reach_them():
    released = {"NAME_LENGTH": 60, "ID_LENGTH": 200, "TEXT_LENGTH": 2000, "POINTS": 100_000}
    released |= {"TARGET": 10**6, "SHEET_LINES": 20, "ROUNDS": 5000, "ENTRIES": 20_000}
    released |= {"FILE_BYTES": 2**24, "NOTE_LENGTH": 200}
    assert [name for name, least in released.items() if getattr(limits, name) < least] == []


def test_terms_have_their_limits():
    def allowed(name, values):
        changed = {value: replace(TERMS, **{name: value}) for value in values}
        return [
            value for value in values if not code(terms.require_terms, scopa.GAME, changed[value])
        ]

    assert TERMS.dealer == 0
    assert allowed("dealer", range(-2, 4)) == [0, 1]
    assert allowed("target", (0, 1, limits.TARGET, limits.TARGET + 1)) == [1, limits.TARGET]
    assert allowed("hands", (0, 1, limits.ROUNDS, limits.ROUNDS + 1)) == [1, limits.ROUNDS]
    four = Terms(tuple("ABCD"), 11, None, 3)
    assert code(terms.require_terms, scopa.GAME, four) is None
    assert code(terms.require_terms, scopa.GAME, replace(four, dealer=4)) == "out_of_range"
    assert code(terms.require_terms, scopa.GAME, four, 2) == "player_count"


@pytest.mark.parametrize("seat", range(4))
def test_a_blank_name_is_blamed_by_its_place(seat):
    names = tuple(" " if at == seat else name for at, name in enumerate("ABCD"))
    refused = refusal(terms.require_names, names)
    assert refused == ("blank_name", {"given": seat + 1})


def test_a_numbered_rule_may_reach_both_its_ends():
    setups = {n: Setup("fourcolour", TERMS, {"minimum": n}, AT, "id") for n in range(-2, 33)}
    assert [n for n in setups if code(terms.require_setup, fourcolour.GAME, setups[n])] == [
        *(-2, -1, 31, 32)
    ]


def test_points_are_negative_only_in_payments_and_adjustments():
    most = limits.POINTS
    assert code(terms.require_points, scopa.GAME, (0, most), 2) is None
    assert code(terms.require_points, scopa.GAME, (-1, 0), 2) == "out_of_range"
    assert code(terms.require_points, scopa.GAME, (-most, 0), 2, True) is None
    assert code(terms.require_points, scopa.GAME, (-most - 1, 0), 2, True) == "out_of_range"
    paid = [code(terms.require_points, fourcolour.GAME, (-3, n), 2) for n in (2, 3, 4)]
    assert paid == ["not_zero_sum", None, "not_zero_sum"]
