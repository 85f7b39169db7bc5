"""What a browser does with files and lists."""

import re
from io import BytesIO

from tests.support import csrf_token


def press(client, path, **form):
    form["csrf_token"] = csrf_token(client, "/import")
    return client.post(path, data=form)


def restore(client, raw):
    form = {"csrf_token": csrf_token(client, "/import"), "file": (BytesIO(raw), "all.json")}
    return client.post("/import", data=form, follow_redirects=True).text


def saved(client):
    return client.get("/history/export").data


def send(client, raw):
    return client.post("/api/v1/matches/import", data=raw, content_type="application/json")


def api(client, key, tail=""):
    return client.get(f"/api/v1/matches/{key}{tail}").json


def keys_on(client, page):
    return list(dict.fromkeys(re.findall(r'"/m/(\w+)', client.get(page).text)))


def states(client):
    """Of every match that History leads to, oldest first."""
    evenings = reversed(keys_on(client, "/history"))
    keys = {key: 0 for own in evenings for key in keys_on(client, f"/m/{own}/tonight")}
    started = {key: api(client, key, "/export")["match"]["started"] for key in keys}
    return [api(client, key) for key in sorted(keys, key=started.get)]


def add(client, key, *points):
    entry = {"id": str(points), "type": "points", "points": points}
    assert client.post(f"/api/v1/matches/{key}/entries", json=entry).status_code == 201


def paid(client, key):
    return [(p["payer"], p["payee"], p["amount"]) for p in api(client, key, "/evening")["paid"]]
