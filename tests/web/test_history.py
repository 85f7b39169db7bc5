import re
import unicodedata
from datetime import date

import pytest
from babel.dates import format_date
from babel.numbers import format_decimal

from referee.wording import figures
from tests.support import Match, csrf_token


def cells(html):
    return " ".join(re.sub(r"<[^>]+>", " ", html).split())


def test_records_match_names_loosely_and_stay_in_their_browser(app, client):
    for players, pile in ((["Zoë", "Bea"], "7d Ac"), (["bea ", " ZOE\u0308"], "7d Ac Rs")):
        match = Match(client, players=players, target=60)
        match.add("score", pile=pile, scope="1,0", accusi="0,1")
        client.get(match.page)
    unfinished = Match(client, players=["Bea", "Zoë"])
    unfinished.add("points", points=[1, 80])
    client.get(unfinished.page)

    copy = client.post("/api/v1/matches/import", json=client.get(f"{match.api}/export").json)
    client.get(copy.json["url"])

    page = unicodedata.normalize("NFC", cells(client.get("/history").text)).title()
    assert "Zoë 1 /2 55 80 1 1" in page
    assert "Bea 1 /2 31.3 73 1 1" in page
    assert "Bea 1 – 1 Zoë" in page
    stranger = app.test_client()
    assert "Bea" not in stranger.get("/history").text + stranger.get("/").text


def test_finished_matches_do_not_crowd_an_unfinished_one_off_the_home_page(client):
    matches = [Match(client, target=10) for _ in range(5)]
    for match in matches:
        client.get(match.page)
    for match in matches[1:]:
        match.add("points", points=[20, 0])
    listed = re.findall(r'href="/m/(\w+)"', client.get("/").text)
    assert listed == [matches[0].key]


def test_a_long_history_comes_in_pages_and_its_records_count_every_match(client):
    matches = [Match(client, target=10) for _ in range(27)]
    for match in matches:
        match.add("points", points=[20, 0])
        client.get(match.page)
    pages = [client.get(f"/history?page={page}").text for page in (1, 2)]
    listed = [re.findall(r'href="/m/(\w+)"', page) for page in pages]
    assert [len(keys) for keys in listed] == [25, 2]
    assert listed[0] + listed[1] == [match.key for match in reversed(matches)]
    assert all("Ada 27 – 0 Bea" in cells(page) for page in pages)


def test_of_two_copies_the_longer_one_counts(client):
    match = Match(client, target=50)
    copy = client.post("/api/v1/matches/import", json=client.get(f"{match.api}/export").json)
    match.add("points", points=[60, 21])
    for page in (match.page, copy.json["url"]):
        client.get(page)
    assert "Ada 1 /1 60 60" in cells(client.get("/history").text)


@pytest.mark.parametrize(("language", "locale"), [("en", "en_US"), ("it", "it_IT")])
def test_dates_and_averages_are_written_as_babel_writes_them(app, language, locale):
    with app.test_request_context(headers={"Accept-Language": language}):
        app.preprocess_request()
        for month in range(1, 13):
            day = date(2026, month, 2 * month)
            assert figures.day(f"{day}T10:00:00.5Z") == format_date(day, "medium", locale)
        for number in (0, 40, 31.3, -7.5, 0.1):
            assert figures.decimal(number) == format_decimal(number, locale=locale)
        assert [figures.decimal(number) for number in (-0.04, 9.97)] == ["0", "10"]


def test_imported_and_deleted_matches_are_told_apart(client):
    match = Match(client)
    copy = client.post("/api/v1/matches/import", json=client.get(f"{match.api}/export").json)
    for page in (match.page, copy.json["url"]):
        client.get(page)
    client.post(f"{match.page}/delete", data={"csrf_token": csrf_token(client, "/history")})
    listed, deleted = client.get("/history").text.split("Deleted in the last month")
    assert ("imported" in listed, "imported" in deleted) == (True, False)
