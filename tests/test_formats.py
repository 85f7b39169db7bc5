"""Every released format must open, whole, for ever. Add a folder for each; never edit one."""

import json
import shutil

import pytest

from referee.web.app import create_app
from tests.support import ROOT
from tests.tour import screens


@pytest.fixture(params=sorted((ROOT / "tests/formats").iterdir()), ids=lambda path: path.name)
def folder(request):
    return request.param


def expected(folder):
    return json.loads((folder / "expected.json").read_text(encoding="utf-8"))


def test_an_old_database_opens(folder, tmp_path):
    shutil.copy(folder / "referee.db", tmp_path)
    client = create_app(tmp_path).test_client()
    for match in expected(folder).values():
        state = client.get(f"/api/v1/matches/{match['key']}").json
        assert {name: state[name] for name in match} == match
    pages = [screen for screen in screens(expected(folder)) if screen.startswith("/m/")]
    assert {client.get(page).status_code for page in pages} == {200}


def test_old_exports_import(folder, client):
    for game, match in expected(folder).items():
        file = (folder / f"{game}.json").read_bytes()
        state = client.post(
            "/api/v1/matches/import", data=file, content_type="application/json"
        ).json
        assert all(state[name] == value for name, value in match.items() if "key" not in name)
