"""The race chart's geometry."""

from dataclasses import dataclass
from math import ceil

from referee.match.tally import Tally

LEFT, RIGHT, TOP, BOTTOM = 10, 330, 18, 96
MOST_LINES = 6
FEWEST_STEPS, MOST_STEPS_DRAWN = 4, 100


@dataclass(frozen=True)
class Chart:
    lines: dict[int, str]  # by side
    end: int
    zero: int
    target: int | None


def best_first(tally: Tally) -> list[int]:
    totals = tally.totals
    return sorted(range(tally.sides), key=totals.__getitem__, reverse=not tally.game.lowest_wins)


def draw(tally: Tally) -> Chart:
    """A line starts where its player joined. There is room for the leaders only."""
    race, target, rounds = tally.race, tally.terms.target, tally.rounds
    sides = sorted(best_first(tally)[:MOST_LINES])
    values = [total for totals in race for total in totals]
    low, high = min(values), max(*values, target or 1)
    steps = max(len(race) - 1, FEWEST_STEPS)

    def x(step: int) -> int:
        return round(LEFT + (RIGHT - LEFT) * step / steps)

    def y(total: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (total - low) / (high - low))

    drawn = [*range(0, len(race) - 1, ceil(steps / MOST_STEPS_DRAWN)), len(race) - 1]
    lines = {}
    for side in sides:
        joined = next((n for n, round in enumerate(rounds) if side in round.seated), len(rounds))
        own = [joined, *(step for step in drawn if step > joined)]
        lines[side] = " ".join(f"{x(step)},{y(race[step][side])}" for step in own)
    return Chart(lines, x(len(race) - 1), y(0), y(target) if target else None)
