"""Whatever is sent, the answer is never a 500 and every match stays readable."""

import json
from random import Random
from urllib.parse import parse_qsl, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st
from werkzeug.datastructures import MultiDict

from referee.games import GAMES
from referee.rules.cards import DECK, read_cards
from referee.rules.fourcolour.faces import FACES, read_faces
from referee.rules.problems import Unreadable
from referee.web.http import throttle
from tests.support import csrf_token
from tests.tour import play_matches, screens
from tests.web.forms import posted_forms

TEXTS = [
    *["", " ", ",", "/", "0", "1", "2", "3", "-1", "1,1", "0,0,0", "9" * 5000, "1e9", "٣", "²"],
    *["true", "tie", "best", "cards", "counts", "points", "draw", "stock", "1:hu:rK", "::", "d"],
    *["7d", "7d Ac", "5b Rb", "rK", "rK rK / gA", "re di", "\0", "\u202e", "İ", "%s%(x)s", "{{7}}"],
    *["<script>", "'; --", " ".join(DECK), " ".join(FACES), "2026-13-45", "0001-01-01"],
]
DEEP = json.loads("[" * 50 + "]" * 50)
VALUES = [*TEXTS, "\ud800", None, True, 0, 1, -7, 10**25, 1.5, float("nan"), [], {}, DEEP]
VALUES += [[1, 2], [[]], [None], ["7d", ["Ac"]], {"a": 1}, {"\ud800": True}, {"type": "score"}]
FORMS = [form for view in GAMES.values() for form in (view.score, *view.questions.values())]
FORMS += [form for view in GAMES.values() if view.follower for form in view.follower.forms.values()]
FIELDS = sorted(
    {name for form in FORMS for name in dir(form) if hasattr(getattr(form, name), "_formfield")}
    | {rule for view in GAMES.values() for rule in view.house}
    | {"id", "version", "type", "round", "with", "rules", "target", "hands", "dealer", "seats"}
)


def mutated(value, random):
    """A copy with one part replaced, dropped or added."""
    if not value or not isinstance(value, dict | list) or random.random() < 0.1:
        return random.choice(VALUES)
    copy, chance = value.copy(), random.random()
    place = random.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    if chance < 0.1:
        del copy[place]
    elif chance < 0.3 and isinstance(copy, dict):
        copy[random.choice(FIELDS)] = random.choice(VALUES)
    else:
        copy[place] = mutated(copy[place], random)
    return copy


def send(client, path, body):
    response = client.post(f"/api/v1{path}", data=json.dumps(body), content_type="application/json")
    assert response.status_code in (200, 201, 409, 422), body
    assert response.status_code < 400 or response.json["error"]["message"]
    return response


def assert_readable(client, match):
    page, api = f"/m/{match['key']}", f"/api/v1/matches/{match['key']}"
    rounds = [
        f"{page}/{view}/{r['id']}" for r in match["rounds"][-4:] for view in ("round", "score")
    ]
    for path in (page, f"{page}/follow", f"{page}/score", f"{api}/export.csv", *rounds):
        assert client.get(path).status_code < 500, path
    again = send(client, "/matches/import", client.get(f"{api}/export").json)
    assert again.json["totals"] == match["totals"]


@pytest.fixture(autouse=True)
def unthrottled(monkeypatch):
    monkeypatch.setattr(throttle, "BURST", 10**6)


@given(st.text() | st.lists(st.sampled_from(TEXTS)).map(" ".join))
def test_the_card_parsers_read_or_refuse(text):
    for read, deck in ((read_cards, DECK), (read_faces, FACES)):
        try:
            assert set(read(text)) <= set(deck)
        except Unreadable as refusal:
            assert refusal.facts["text"].strip() and refusal.facts["text"] in text


def test_entries_and_new_matches(client):
    random, stored = Random(1), []

    def post_with_mutants(path, body):
        for _ in range(25 if body.get("type") != "play" else 3):
            unlinked = {name: value for name, value in body.items() if name != "after"}
            mutant = send(client, path, mutated(unlinked | {"id": str(random.random())}, random))
            if mutant.status_code == 201:
                stored.append(mutant.json)
                if random.random() < 0.2:
                    assert_readable(client, mutant.json)
                if "entries" in path:
                    send(client, path, {"id": str(random.random()), "type": "undo"})
        answer = send(client, path, body).json
        return (
            answer
            if "key" in answer
            else client.get("/api/v1" + path.removesuffix("/entries")).json
        )

    for match in play_matches(post_with_mutants).values():
        assert_readable(client, match)
    assert len(stored) > 50
    assert client.get("/history").status_code == 200


@pytest.mark.parametrize("game", GAMES)
def test_the_importer(shared_client, client, played, game):
    random, accepted = Random(2), 0
    file = shared_client.get(f"/api/v1/matches/{played[game]['key']}/export").json
    for _ in range(250):
        part = random.choice(["match", "entries", "entries", None])
        mutant = file | {part: mutated(file[part], random)} if part else mutated(file, random)
        if (response := send(client, "/matches/import", mutant)).status_code == 201:
            accepted += 1
            assert_readable(client, response.json)
    assert 0 < accepted < 125
    assert client.get("/history").status_code == 200


def odd_values(random, sound):
    spoilt = [(name, random.choice(TEXTS) if random.random() < 0.2 else v) for name, v in sound]
    return spoilt + [(random.choice(FIELDS), random.choice(TEXTS)) for _ in range(3)]


def test_every_screen(shared_client, played):
    random = Random(3)
    for screen in screens(played)[:-1]:  # the last is the page that does not exist
        path, query = urlsplit(screen).path, parse_qsl(urlsplit(screen).query)
        for _ in range(8):
            response = shared_client.get(path, query_string=(odd := odd_values(random, query)))
            no_such_step = (404,) if "step" in dict(query) else ()
            assert response.status_code in (200, 303, 422, *no_such_step), (path, odd)
            assert "<script>" not in response.text


@pytest.mark.parametrize("game", [game for game, view in GAMES.items() if view.judges])
def test_every_question_of_the_api(shared_client, played, game):
    random, statuses = Random(4), set()
    asked = [urlsplit(screen) for screen in screens(played)]
    for name in ("score", *GAMES[game].questions):
        path = f"/{game}/{name}"
        sound = [parse_qsl(url.query) for url in asked if url.path == path] or [[]]
        for _ in range(60):
            odd = odd_values(random, random.choice(sound))
            statuses.add(shared_client.get(f"/api/v1{path}", query_string=odd).status_code)
    assert statuses == {200, 422}


def test_every_form_that_a_screen_posts(app, client):
    random, reached = Random(5), set()
    matches = play_matches(lambda path, body: send(client, path, body).json)
    pages = [(screen, client.get(screen).text) for screen in screens(matches)]
    forms = {
        (action or urlsplit(screen).path, dict(sound).get("type")): sound
        for screen, page in pages
        for action, sound in posted_forms(page)
    }
    for key in (match["key"] for match in matches.values()):
        for button in ("restore", "versions", "erase"):
            forms[f"/m/{key}/{button}", None] = [("csrf_token", csrf_token(client, "/import"))]
    for (path, _), sound in sorted(forms.items(), key=lambda form: "delete" in form[0][0]):
        reached.add(app.url_map.bind("").match(urlsplit(path).path, "POST")[0])
        for _ in range(12):
            form = MultiDict(odd_values(random, sound))
            form["csrf_token"], form["id"] = dict(sound)["csrf_token"], random.random()
            names_a_page = path.endswith("/new") and bool(form.keys() & {"after", "joins"})
            statuses = (200, 303, 409, 422, *[404] * names_a_page)
            assert client.post(path, data=form).status_code in statuses, (path, form)
    posts = {rule.endpoint for rule in app.url_map.iter_rules() if "POST" in rule.methods}
    assert reached == {each for each in posts if not each.startswith(("api.", "passing."))}
