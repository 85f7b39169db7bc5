"""How imports grow with their files, and how long other tables wait meanwhile."""

import json
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from time import perf_counter, sleep

from referee.games import RULES
from referee.store.store import Store
from tests.bench.crowd import peak_memory
from tests.bench.files import evening
from tests.bench.timing import serving
from tests.tour import long_match


def timed(server, *request):
    start = perf_counter()
    assert server.api(*request)[0] == 201
    return perf_counter() - start


def longest_save(server, file, times):
    with ThreadPoolExecutor(times) as senders:
        key, waits = server.match(target=100_000)["key"], []
        sent = [senders.submit(timed, server, "/matches/import", file) for _ in range(times)]
        while not all(each.done() for each in sent):
            entry = {"id": len(waits), "type": "points", "points": [1, 0]}
            waits.append(timed(server, f"/matches/{key}/entries", entry))
            sleep(0.2)
        assert all(each.result() for each in sent)
    return max(waits)


def figures():
    with serving() as server:
        for what, count in (("matches", 200), ("versions", 50)):
            files = [evening(**{what: n}) for n in (10 * count, count)]
            runs = [[timed(server, "/matches/import", file) for file in files] for _ in range(3)]
            taken, base = map(median, zip(*runs, strict=True))
            name = f"an evening of {10 * count:,} {what}"
            yield (
                f"Importing {name}",
                f"{taken:.2f} s, {taken / base:.2f}×",
                f"{count} in {base:.2f} s",
            )
            yield "Longest save meanwhile", f"{longest_save(server, files[0], 1):.2f} s", ""
        yield "Peak memory, after those imports", peak_memory(server), ""
        file = server.api(f"/matches/{long_match(Store(server.data, RULES), 5000)}/export")[1]
        first = file["entries"][0]
        file["entries"] += [
            first | {"number": number, "id": str(number), "type": "amend", "round": 1}
            for number in range(5001, 13_000)
        ]
        alone, wait = timed(server, "/matches/import", file), longest_save(server, file, 4)
        name = f"Longest save during four imports of {len(json.dumps(file)) / 1e6:.0f} MB"
        yield name, f"{wait:.2f} s, {wait / alone:.2f}×", f"one import {alone:.2f} s"
