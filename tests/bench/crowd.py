"""300 phones on 100 matches, doing what the page does, while scores are entered."""

import asyncio
import json
import re
from contextlib import suppress
from pathlib import Path
from random import Random
from urllib.error import HTTPError
from urllib.request import Request

from tests.bench.timing import serving
from tests.support import DIRECT
from tests.tour import served_screens

SECONDS = 20
SECONDS_BETWEEN_SCORES = 10  # in each match, so ten a second in all


async def phone(port, key, scoring, start, answered):
    await asyncio.sleep(start)
    reader, writer = await asyncio.open_connection("127.0.0.1", port)

    async def request(path, body=""):
        head = f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: table.test\r\n"
        head += "Accept-Encoding: gzip\r\n" * path.startswith("/m/")
        head += f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
        writer.write((head + body).encode())
        headers = (await reader.readuntil(b"\r\n\r\n")).decode()
        answer = await reader.readexactly(int(re.search(r"Content-Length: (\d+)", headers)[1]))
        answered.append(headers.startswith("HTTP/1.1 20"))
        return answer

    seen, turn = None, Random(key).randrange(SECONDS_BETWEEN_SCORES)
    for second in range(SECONDS):
        if scoring and second % SECONDS_BETWEEN_SCORES == turn:
            entry = {"id": str(second), "type": "score", "pile": "7d Ac Rs 3b"}
            await request(f"/api/v1/matches/{key}/entries", json.dumps(entry))
        version = await request(f"/api/v1/matches/{key}/version")
        if seen not in (None, version):
            await request(f"/m/{key}")
        seen = version
        await asyncio.sleep(1)
    writer.close()


async def evening(port, keys):
    random, answered = Random(1), []
    await asyncio.gather(
        *(
            phone(port, key, seat == 0, random.random(), answered)
            for key in keys
            for seat in range(3)
        )
    )
    return answered.count(False), len(answered)


def peak_memory(server):
    status = Path(f"/proc/{server.process.pid}/status")
    if not status.exists():
        return "measured on Linux only"
    return f"{int(re.search(r'VmHWM:[^0-9]+([0-9]+)', status.read_text())[1]) * 1024 / 1e6:.1f} MB"


def figures():
    with serving() as server, serving("tests.bench.empty") as empty:
        for screen in served_screens(server):
            with suppress(HTTPError):  # two of the screens are refusals
                DIRECT.open(Request(server.url + screen, headers={"Accept-Language": "it"})).read()
        keys = [server.match(target=100_000)["key"] for _ in range(100)]
        failures, count = asyncio.run(evening(server.port, keys))
        name = f"300 phones, {count:,} requests"
        yield name, f"{failures} errors", ""
        yield (
            "Peak memory, after every screen and the crowd",
            peak_memory(server),
            f"empty app {peak_memory(empty)}",
        )
