"""The race chart's geometry."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from referee.rules.game import BySide

LEFT, RIGHT, TOP, BOTTOM = 10, 268, 18, 96
LABEL_HEIGHT = 15
FEWEST_STEPS, MOST_STEPS_DRAWN = 4, 100


@dataclass(frozen=True)
class Chart:
    lines: list[str]
    end: int
    labels: list[int]
    zero: int
    target: int | None


def draw(race: Sequence[BySide], target: int | None) -> Chart:
    values = [total for totals in race for total in totals]
    low, high = min(values), max(*values, target or 1)
    steps = max(len(race) - 1, FEWEST_STEPS)

    def x(step: int) -> int:
        return round(LEFT + (RIGHT - LEFT) * step / steps)

    def y(total: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (total - low) / (high - low))

    drawn = [*range(0, len(race) - 1, ceil(steps / MOST_STEPS_DRAWN)), len(race) - 1]
    lines = [
        " ".join(f"{x(step)},{y(side[step])}" for step in drawn) for side in zip(*race, strict=True)
    ]
    labels = _spread([y(total) for total in race[-1]])
    return Chart(lines, x(len(race) - 1), labels, y(0), y(target) if target else None)


def _spread(heights: list[int]) -> list[int]:
    """Move labels apart until none overlap, keeping them inside the chart."""
    spread, above = list(heights), 0
    order = sorted(range(len(heights)), key=heights.__getitem__)
    for place, side in enumerate(order):
        lowest = BOTTOM - LABEL_HEIGHT * (len(order) - 1 - place)
        spread[side] = above = min(max(heights[side], above + LABEL_HEIGHT), lowest)
    return spread
