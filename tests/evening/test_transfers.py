import pytest

from referee.evening.transfers import transfers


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
