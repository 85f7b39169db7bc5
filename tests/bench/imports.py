"""How long other tables wait while four large files are imported."""

import json
from concurrent.futures import ThreadPoolExecutor
from time import perf_counter, sleep

from referee.games import RULES
from referee.store.store import Store
from tests.bench.timing import serving
from tests.tour import long_match


def timed(server, *request):
    start = perf_counter()
    assert server.api(*request)[0] == 201
    return perf_counter() - start


def figures():
    with serving() as server, ThreadPoolExecutor(4) as senders:
        file = server.api(f"/matches/{long_match(Store(server.data, RULES), 5000)}/export")[1]
        first = file["entries"][0]
        file["entries"] += [
            first | {"number": number, "id": str(number), "type": "amend", "round": 1}
            for number in range(5001, 13_000)
        ]
        alone, key = timed(server, "/matches/import", file), server.match(target=100_000)["key"]
        sent, waits = [senders.submit(timed, server, "/matches/import", file) for _ in "1234"], []
        while not all(each.done() for each in sent):
            entry = {"id": len(waits), "type": "points", "points": [1, 0]}
            waits.append(timed(server, f"/matches/{key}/entries", entry))
            sleep(0.2)
        assert all(each.result() for each in sent)
        name = f"Longest save during four imports of {len(json.dumps(file)) / 1e6:.0f} MB"
        yield name, f"{max(waits):.2f} s, {max(waits) / alone:.2f}×", f"one import {alone:.2f} s"
