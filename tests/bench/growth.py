"""What grows with the length of a match, and with the number of matches stored."""

from referee.games import RULES
from referee.store.store import Store
from referee.store.visits import Visit
from tests.bench.timing import medians, serving
from tests.support import DIRECT
from tests.tour import long_match


def compared(name, ours, baseline, label, times):
    taken, base = medians([ours, baseline], times)
    return name, f"{taken:.2f} ms, {taken / base:.2f}×", f"{label} {base:.2f} ms"


def figures():
    with serving() as quiet, serving() as full:
        short, long = (long_match(Store(quiet.data, RULES), rounds) for rounds in (200, 2000))
        for name, path, times in (
            ("Check for changes", "/api/v1/matches/{}/version", 500),
            ("Scoreboard", "/m/{}", 30),
        ):
            ours, baseline = ((quiet, path.format(key)) for key in (long, short))
            yield compared(f"{name}, 2,000 rounds", ours, baseline, "200 rounds", times)

        store = Store(full.data, RULES)
        with store.writing():
            for browser in range(10_000):
                evening = store.matches.find(long_match(store, 5)).evening
                store.visits(str(browser)).add(Visit(evening, can_write=True, restored=False))
        visits = []
        for server in (full, quiet):
            page = f"/m/{long_match(Store(server.data, RULES), 5)}"
            cookie = DIRECT.open(server.url + page).headers["Set-Cookie"].split(";")[0]
            visits.append((server, page, {"Cookie": cookie}))
        for name, path in (("Scoreboard", None), ("Home page", "/"), ("History", "/history")):
            ours, baseline = ((server, path or page, cookie) for server, page, cookie in visits)
            yield compared(f"{name}, 10,000 other matches", ours, baseline, "without them", 200)
