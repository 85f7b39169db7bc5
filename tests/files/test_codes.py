"""An evening as QR codes, between two pocket editions."""

import json
import zlib
from base64 import urlsafe_b64encode
from hashlib import sha256
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.files import codes
from referee.match import limits
from referee.web.app import create_app
from tests.support import Match, csrf_token

ADDRESS = "https://someone.github.io/referee/#/take-over?from=camera"


@pytest.fixture
def taker(tmp_path):
    app = create_app(tmp_path / "taker")
    app.config["POCKET"] = True
    return app.test_client()


def codes_of(match):
    return codes.write(match.client.get(f"{match.api}/evening/export").text, ADDRESS)


def scan(taker, texts):
    form = {"csrf_token": csrf_token(taker, "/take-over"), "code": texts}
    return taker.post("/take-over", data=form)


def family(client, matches=4, hands=10):
    random, match = Random(0), None
    for _ in range(matches):
        players, after = ["Grandma", "Mei", "Ken", "Lan"], match and match.key
        match = Match(client, "fourcolour", players, endless=True, stake=5, after=after)
        for _ in range(hands):
            hand = {"meld_points": random.randint(10, 20), "bonus_points": random.randint(0, 2)}
            match.add("score", closer=random.randrange(4), **hand)
    match.add("paid", payer="Lan", payee="Mei", amount=10)
    return match


@given(st.text(), st.randoms())
def test_any_text_comes_back_from_its_codes_in_any_order_and_twice(name, random):
    document = {"name": name, "noise": random.randbytes(900).hex()}
    texts = codes.write(json.dumps(document, indent=1), ADDRESS) * 2
    random.shuffle(texts)
    assert json.loads(codes.read(codes.pieces(texts))) == document


def test_forty_rounds_take_five_codes_and_arrive_whole_with_the_last(client, taker):
    match = family(client)
    texts = codes_of(match)
    assert len(texts) <= 5
    assert f"Codes read: {len(texts) - 1} of {len(texts)}" in scan(taker, texts[1:]).text
    assert "Grandma" not in taker.get("/history").text
    [page] = {scan(taker, texts).location for _ in range(2)}
    there = taker.get(f"/api/v1/matches/{page.removeprefix('/m/')}/evening").json
    assert there == client.get(f"{match.api}/evening").json


def bomb():
    packed = urlsafe_b64encode(zlib.compress(b" " * (limits.FILE_BYTES + 1))).decode().rstrip("=")
    return [f"{ADDRESS}#referee4.{sha256(packed.encode()).hexdigest()[:12]}.1.1.{packed}"]


@pytest.mark.parametrize(
    ("harm", "told"),
    [
        (lambda texts: ["WIFI:S:home;;"], "not come from Pass it on"),
        (lambda texts: [texts[0].replace("#referee4", "#referee5")], "newer Referee"),
        (lambda texts: [texts[0][:-9] + "A" * 9, *texts[1:]], "damaged"),
        (lambda texts: [texts[0][:-1], *texts[1:]], "damaged"),
        (lambda texts: [texts[0].replace(".1.", ".9.")], "damaged"),
        (lambda texts: [*texts[1:], *codes.write("{}", ADDRESS)], "another series"),
        (lambda texts: codes.write('{"format": "other"}', ADDRESS), "not a match exported"),
        (lambda texts: bomb(), "more than Referee accepts"),
    ],
)
def test_a_wrong_code_is_named_and_changes_nothing(client, taker, harm, told):
    refused = scan(taker, harm(codes_of(family(client, matches=1))))
    assert (refused.status_code, told in refused.text) == (422, True)
    assert "Grandma" not in taker.get("/history").text


def test_an_evening_too_long_for_codes_is_offered_as_a_file(taker, monkeypatch):
    match = family(taker, matches=1)
    monkeypatch.setattr(codes, "MOST_CODES", 1)
    page = taker.get(f"{match.page}/pass").text
    assert ("too long for codes" in page, "/evening/export" in page) == (True, True)
