"""Verdicts over HTTP beside an empty Flask route."""

from urllib.parse import urlencode

from referee.rules.cards import DECK
from tests.bench.solver import hardest_hand
from tests.bench.timing import medians, serving


def check(table, play):
    asked = {"guard": "Rd Rc", "table": table, "play": play, "take": table}
    return f"/api/v1/guardia/check?{urlencode(asked)}"


def figures():
    winning, *held = hardest_hand()
    hand = urlencode({"hand": " ".join(held), "winning": winning})
    paths = {
        "Guardia verdict, 3 cards": check("3d 4b 5s", "6c"),
        "Guardia verdict, 32 cards": check(" ".join(c for c in DECK if c.rank not in "AR"), "Ac"),
        "Four Colours, hardest hand": f"/api/v1/fourcolour/score?{hand}",
    }
    with serving() as server, serving("tests.bench.empty") as empty:
        for name, path in paths.items():
            ours, baseline = medians([(server, path), (empty, "/empty")], 1500)
            yield name, f"{ours:.2f} ms, {ours / baseline:.2f}×", f"empty route {baseline:.2f} ms"
