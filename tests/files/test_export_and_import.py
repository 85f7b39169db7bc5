import csv
import json
from io import BytesIO, StringIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.rules.guardia import deal
from referee.web.http import bodies
from tests.files.browsers import send
from tests.support import ROOT, Match, cases, csrf_token, refusal

KEYS = ("key", "watch_key", "url")
UNICODE = ["utf-8", "utf-8-sig", *(f"utf-{n}{end}" for n in (16, 32) for end in ("", "-le", "-be"))]


def without_keys(state):
    return {name: value for name, value in state.items() if name not in KEYS}


@pytest.fixture(scope="module")
def match(shared_client):
    """One of every kind of entry, a deal under way, and something to redo."""
    deal = next(case for case in cases("guardia-deals") if case["players"] == 2)
    match = Match(shared_client, players=["Zoë", "Niccolò"], rules=deal["rules"])
    match.add("deal", guard=deal["guard"], table=deal["table"])
    for move in deal["moves"]:
        match.add(**move)
    match.add("score", pile="7d Ac", scope="1,0")
    _, second, third = (round["id"] for round in match.add("points", points=[40, 41])["rounds"])
    match.add("amend", round=second, **{"with": {"type": "points", "points": [1, 80]}})
    match.add("remove", round=third)
    match.add("settings", target=351)
    match.add("deal", guard="Rd Rc", table="3d 4b")
    match.add("abandon")
    for step in ("undo", "undo", "redo"):
        match.add(step)
    return match


@pytest.fixture(scope="module")
def exported(match):
    return match.client.get(f"{match.api}/export").text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_an_export_comes_back_whole(match, exported, encoding, line_end):
    imported = send(match.client, exported.replace("\n", line_end).encode(encoding))
    assert imported.status_code == 201
    assert without_keys(imported.json) == without_keys(match.state)
    assert match.client.get(f"/api/v1/matches/{imported.json['key']}/export").text == exported
    assert match.key not in imported.text + exported


@pytest.mark.parametrize(
    ("damage", "code", "named"),
    [
        (lambda file: file.clear(), "not_an_export", "Referee"),
        (lambda file: file.update(version=99), "newer_export", "format 99"),
        (lambda file: file.pop("entries"), "missing_field", "entries"),
        (lambda file: file["match"].update(game="poker"), "not_a_choice", "poker"),
        (lambda file: file["match"].update(started="soon"), "wrong_type", "soon"),
        (lambda file: file["entries"].pop(3), "bad_entry", "entry 4"),
        (lambda file: file.update(entries=file["entries"][:9]), "wrong_totals", "totals"),
        (lambda file: file["entries"][1].update(id=file["entries"][0]["id"]), "bad_entry", "twice"),
        (lambda file: file["entries"][2]["inputs"].update(play="7x"), "bad_entry", "entry 3. “7x”"),
        (lambda file: file["entries"][5].update(points=[1, 1]), "bad_entry", "moves"),
        (lambda file: file["entries"][0].pop("type"), "bad_entry", "type is missing"),
        (lambda file: file["entries"][0].update(colour="red"), "bad_entry", "colour"),
    ],
)
def test_a_broken_file_is_refused_whole(app, client, exported, damage, code, named):
    file = json.loads(exported)
    damage(file)
    response = send(client, json.dumps(file))
    assert refusal(response)[:2] == (422, code)
    assert named in response.json["error"]["message"]
    assert app.extensions["store"].db["evenings"].count == 0


def test_a_file_cut_short_says_where(client, exported):
    response = send(client, "".join(exported.splitlines(keepends=True)[:9]))
    assert refusal(response)[1] == "not_json"
    assert "cut short or damaged at line 10" in response.json["error"]["message"]


def test_no_editor_can_alter_a_name_in_an_export(client):
    exported = client.get(f"{Match(client, players=['Łukasz', '陳']).api}/export").text
    assert exported.isascii()
    assert send(client, exported.encode("cp1250")).json["players"] == ["Łukasz", "陳"]


@pytest.mark.parametrize("encoding", UNICODE)
def test_released_exports_are_read_in_every_released_encoding(shared_client, encoding):
    for file in (ROOT / "tests/formats/1").glob("*-ways.json"):
        text = file.read_text(encoding="utf-8").encode(encoding, "ignore")
        names = json.loads(text.decode(encoding))["match"]["players"]
        assert send(shared_client, text).json["players"] == names


@settings(max_examples=300)
@given(st.text(st.characters(codec="utf-8")), st.sampled_from(UNICODE))
def test_any_name_in_a_short_body_is_read_as_it_was_written(name, encoding):
    body = {"game": "scopa", "players": [name, "Bea"]}
    assert bodies.read_object(json.dumps(body, ensure_ascii=False).encode(encoding)) == body


@pytest.mark.parametrize(
    "name", ["阿明".encode("big5"), "Niccolò".encode("cp1252"), "Nguyễn".encode()[:-2] + b"n"]
)
def test_text_that_is_no_unicode_is_refused_rather_than_garbled(client, name):
    body = b'{"game": "scopa", "players": ["%s", "Bea"]}' % name
    created = client.post("/api/v1/matches", data=body, content_type="application/json")
    for response in (created, send(client, body)):
        assert refusal(response)[:2] == (422, "not_utf_8")
        assert "Save the file as UTF-8" in response.json["error"]["message"]


def test_the_rescued_database_is_told_where_to_go(client):
    form = {"csrf_token": csrf_token(client, "/import")}
    form["file"] = (BytesIO(b"SQLite format 3\0"), "referee.db")
    assert "referee serve --data" in client.post("/import", data=form).text


def test_each_reader_gets_their_own_separator(match):
    for language in ("it", "en", "it"):
        page = match.client.get(
            f"/import?of={match.key}", headers={"Accept-Language": language}
        ).text
        assert ("separator=semicolon" in page) == (language == "it")


def test_importing_from_the_page(client, exported):
    def upload(raw):
        form = {"csrf_token": csrf_token(client, "/import"), "file": (BytesIO(raw), "match.json")}
        return client.post("/import", data=form, follow_redirects=True)

    assert "Niccolò" in upload(exported.encode() + b" " * 100_000).text
    assert "not readable JSON" in upload(b"{").text
    assert "not a match exported" in upload(b"#,Ada,Bea").text
    assert "not a match exported" in upload((ROOT / "docs/screens.png").read_bytes()).text
    no_file = client.post("/import", data={"csrf_token": csrf_token(client, "/import")})
    assert "Choose the file" in no_file.text


@pytest.mark.parametrize(("separator", "letter"), [("comma", ","), ("semicolon", ";")])
def test_the_csv_keeps_names_as_text_and_numbers_as_numbers(client, separator, letter):
    match = Match(client, "fourcolour", ["=1+1", '@Zoë, "Z"', "a;-2"])
    match.add("score", closer=0, meld_points=8)
    match.add("points", points=[0, 0, 0])
    response = client.get(f"{match.api}/export.csv?separator={separator}")
    assert response.data.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(StringIO(response.data.decode("utf-8-sig")), delimiter=letter))
    assert [row[:5] for row in rows] == [
        ["#", "'=1+1", '\'@Zoë, "Z"', "a;'-2", "Meld points: =1+1"],
        ["1", "-6", "3", "3", "8"],
        ["2", "0", "0", "0", ""],
        ["Total", "-6", "3", "3", ""],
    ]


def test_a_watcher_can_read_everything_but_the_key_and_write_nothing(match):
    client, page = match.client.application.test_client(), f"/m/{match.watch_key}"
    api, round = f"/api/v1/matches/{match.watch_key}", match.state["rounds"][0]["id"]
    pages = ["", "/share", "/follow", "/ask/check", f"/round/{round}", f"/round/{round}/plays/3"]
    routes = [api + tail for tail in ("", "/version", "/export", "/export.csv")]
    for route in [*routes, *(page + tail for tail in pages), "/", "/history"]:
        response = client.get(route)
        assert response.status_code == 200
        assert match.key not in response.text + str(response.headers)
    before, form = match.state, {"csrf_token": csrf_token(client, page), "id": "x", "type": "undo"}
    assert refusal(client.post(f"{api}/entries", json=form))[:2] == (403, "watch_only")
    for tail in ("", "/follow", "/rematch"):
        assert client.post(page + tail, data=form).status_code == 403
    client.post(f"{page}/delete", data=form)
    assert match.state == before
    assert match.watch_key not in client.get("/").text


def test_each_imported_move_is_replayed_once(client, exported, monkeypatch):
    file, replayed, next_step = json.loads(exported), [], deal.next_step
    move, undo = file["entries"][20], {"type": "undo", "at": file["match"]["started"]}
    entries = enumerate(file["entries"][:20] + [move, undo] * 50, 1)
    file["entries"] = [entry | {"number": n, "id": str(n)} for n, entry in entries]
    monkeypatch.setattr(deal, "next_step", lambda *call: replayed.append(1) or next_step(*call))
    assert refusal(send(client, json.dumps(file)))[1] == "wrong_totals"
    assert len(replayed) == 70


def test_a_file_of_brackets_is_refused_unread(client):
    assert send(client, '{"entries":[' + "[[[[{}]]]]," * 300_000 + "1]}").status_code == 413
