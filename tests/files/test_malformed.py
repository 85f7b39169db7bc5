"""A file with any one fault is refused, or else every page of it opens."""

import json
import os
from copy import deepcopy
from io import BytesIO
from random import Random

import pytest

from referee.web.http import throttle
from tests.files.browsers import keys_on, press
from tests.support import ROOT

TRIES = int(os.environ.get("TRIES", "40"))
FILES = ["1/guardia", "2/marked", "3/family", "3/other", "3/five", "4/guardia", "4/evening-export"]
ODD = [
    *(None, True, -1, 0, 2, 10**30, 1.5, "", " ", "x", "\ud800", "NaN", "9" * 5000),
    *("0001-01-01T00:00:00+23:00", "9999-12-31T23:59:59-23:00", "undo", "paid", "settings"),
    *([], [[]], ["x"], [0], [None], {}, {"x": "y"}, {"x": None}),
]
PAGES = ("", "?deals", "/tonight", "/settle", "/settings", "/share", "/versions")


def places(value):
    for name in value if isinstance(value, dict) else range(len(value)):
        yield value, name
        if isinstance(value[name], dict | list):
            yield from places(value[name])


def spoil(file, random):
    """Each name is as likely as another, however often it occurs."""
    everywhere = list(places(file))
    name = random.choice(sorted({name for _, name in everywhere}, key=str))
    holder = random.choice([holder for holder, own in everywhere if own == name])
    was, way = holder[name], random.random()
    if way < 0.15:
        del holder[name]
    elif way < 0.5:
        alike = [h[n] for h, n in everywhere if type(h[n]) is type(was)]
        holder[name] = deepcopy(random.choice(alike))
    else:
        holder[name] = random.choice(ODD)
    return name, was, None if way < 0.15 else holder[name]


@pytest.mark.parametrize("name", FILES)
def test_no_file_makes_the_server_fail(app, name, monkeypatch):
    monkeypatch.setattr(throttle, "BURST", 10**6)
    app.testing, random = True, Random(name)
    for _ in range(TRIES):
        client, file = (
            app.test_client(),
            json.loads((ROOT / f"tests/formats/{name}.json").read_bytes()),
        )
        fault = spoil(file, random)
        try:
            sent = press(client, "/import", file=(BytesIO(json.dumps(file).encode()), "file"))
            for key in keys_on(client, "/history") if sent.status_code == 303 else ():
                for page in ("/", "/records", "/history/export", *(f"/m/{key}{p}" for p in PAGES)):
                    assert client.get(page).status_code < 400
                assert client.get(f"/api/v1/matches/{key}/evening/export").status_code == 200
                for step in ("undo", "undo", "redo"):
                    press(client, f"/m/{key}", id=str(random.random()), type=step)
        except Exception as error:
            error.add_note(f"{fault!a:.300}")
            raise
