"""Writes the fixtures of the format that is about to be released: python -m tests.write_format"""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from referee.files.export import VERSION
from referee.store.database import back_up
from referee.web.app import create_app
from tests.support import ROOT
from tests.tour import play_matches


def write(folder, data):
    client = create_app(data).test_client()

    def keep(name, route):
        (folder / f"{name}.json").write_bytes(client.get(route).data)

    def keep_readable(name, value):
        text = json.dumps(value, ensure_ascii=False, indent=1)
        (folder / f"{name}.json").write_text(text + "\n", encoding="utf-8")

    played = play_matches(lambda path, body: client.post(f"/api/v1{path}", json=body).json)
    routes = {label: f"/api/v1/matches/{match['key']}" for label, match in played.items()}
    line = client.get(f"{routes['family']}/evening").json["payments"][0]
    client.post(f"{routes['family']}/entries", json=line | {"id": "t", "type": "paid", "due": True})
    expected = {label: client.get(route).json for label, route in routes.items()}
    for label, route in routes.items():
        client.get(expected[label].pop("url"))
        keep(label, f"{route}/export")
    keep("everything", "/history/export")
    keep("evening-export", f"{routes['family']}/evening/export")
    keep_readable("evening", client.get(f"{routes['family']}/evening").json)
    keep_readable("expected", expected)
    (folder / "referee.db").unlink(missing_ok=True)
    back_up(data, folder / "referee.db")


if __name__ == "__main__":
    (folder := ROOT / f"tests/formats/{VERSION}").mkdir(exist_ok=True)
    with TemporaryDirectory() as data:
        write(folder, Path(data))
