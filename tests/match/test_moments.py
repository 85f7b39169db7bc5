import time

import pytest

from referee.match.values import now

NOON = 1_767_268_800  # 2026-01-01


@pytest.mark.parametrize(
    ("after", "moment"),
    [
        (None, "2026-01-01T12:00:00.000000Z"),
        ("2026-01-01T11:00:00Z", "2026-01-01T12:00:00.000000Z"),
        ("2026-01-01T12:00:00Z", "2026-01-01T12:00:00.001000Z"),
        ("2026-01-02T11:59:00Z", "2026-01-02T11:59:00.001000Z"),
        ("2026-01-02T12:00:00Z", "2026-01-01T12:00:00.000000Z"),
    ],
)
def test_a_clock_less_than_a_day_slow_keeps_the_order(monkeypatch, after, moment):
    monkeypatch.setattr(time, "time", lambda: NOON)
    assert now(after) == moment
