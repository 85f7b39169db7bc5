"""What grows with a browser's History and with one evening, and settling a full table."""

from uuid import uuid4

from referee.web.pages.history import ON_A_PAGE
from tests.bench.crowd import peak_memory
from tests.bench.files import evening, stored
from tests.bench.growth import compared
from tests.bench.timing import fetch, serving
from tests.support import DIRECT

# Many groups of them sum to zero, so that there are many ways to compare.
BALANCES = (-9, -8, -7, -6, -5, -4, 1, 3, 6, 7, 10, 12)


def history(server, matches):
    """The newest match's page, and the cookie of a browser that has opened them all.

    Each is an evening of its own, with a debt that is still to pay.
    """
    pages, headers = stored(server, (evening(payments=1) for _ in range(matches))), {}
    headers["Cookie"] = DIRECT.open(server.url + pages[0]).headers["Set-Cookie"].split(";")[0]
    for page in pages:
        fetch(server, page, headers)
    return pages[-1], headers


def twelve_in_debt(server):
    names = list("ABCDEFGHIJKL")
    path = f"/matches/{server.match('other', names[:8], zero_sum=True)['key']}"
    for entry in ({"type": "seats", "players": names[8:]}, {"type": "adjust", "points": BALANCES}):
        status, answer = server.api(f"{path}/entries", {"id": uuid4().hex, **entry})
        assert status == 201, answer
    return f"/api/v1{path}/evening"


def figures():
    with serving() as server, serving("tests.bench.empty") as empty:
        many, some, one_page, few = (history(server, count) for count in (500, 50, ON_A_PAGE, 5))
        for name, path in (
            ("Home page", "/"),
            ("Who is playing", "/scopa/new"),
            ("Tonight", "{}/tonight"),
            ("Settle up", "{}/settle"),
            ("Scoreboard", "{}"),
        ):
            ours, baseline = ((server, path.format(page), cookie) for page, cookie in (many, few))
            yield compared(f"{name}, 500 matches in History", ours, baseline, "5 matches", 100)
        ours, baseline = ((server, "/history", cookie) for _page, cookie in (many, one_page))
        yield compared("History, 500 matches", ours, baseline, "one full page", 50)
        ours, baseline = ((server, "/records", cookie) for _page, cookie in (many, some))
        yield compared("Records, 500 matches", ours, baseline, "50 matches", 15)
        path = twelve_in_debt(server)
        yield compared("Settling 12 people", (server, path), (empty, path), "empty route", 100)
        for name, tail, what, count in (
            ("Settle up", "/settle", "payments", 100),
            ("Settle up", "/settle", "payments", 1000),
            ("Settle up", "/settle", "matches", 20),
            ("Tonight", "/tonight", "matches", 20),
            ("Result", "", "matches", 20),
        ):
            pages = stored(server, (evening(**{what: n}) for n in (10 * count, count)))
            ours, baseline = ((server, page + tail) for page in pages)
            yield compared(
                f"{name}, {10 * count:,} {what}", ours, baseline, f"{count:,} {what}", 15
            )
        yield "Peak memory, after those evenings", peak_memory(server), ""
