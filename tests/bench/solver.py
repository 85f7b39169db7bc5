"""The Four Colours solver beside a plain memoised search."""

from random import Random
from time import perf_counter

from referee.rules.fourcolour import Rules, solver
from referee.rules.fourcolour.faces import FACES
from referee.rules.fourcolour.score import Hand, lay_out
from tests.fourcolour_oracle import exhaustive, random_hand

# Soldiers are the one family whose melds overlap much, so the hardest hands are full of them.
CROWDED = [face for face in FACES if face.piece == "S" or face in ("rK", "rA", "rE")]


def milliseconds(solve, cards, prepare):
    times = []
    for _ in range(5):
        prepare()
        start = perf_counter()
        solve(cards[1:], cards[0])
        times.append(perf_counter() - start)
    return 1000 * min(times)


def ours(held, winning):
    return lay_out(Hand((), held, winning), Rules())


def hands():
    random = Random(1)
    return [random_hand(random, CROWDED) for _ in range(300)]


def hardest_hand():
    return max(hands(), key=lambda cards: milliseconds(ours, cards, solver._best.cache_clear))


def figures():
    plain = max(milliseconds(exhaustive, cards, list) for cards in hands())
    taken = max(milliseconds(ours, cards, solver._best.cache_clear) for cards in hands())
    yield "Solver, worst hand, memory emptied", f"{taken:.3f} ms", f"plain search {plain:.2f} ms"
