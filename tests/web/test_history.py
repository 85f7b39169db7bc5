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

    page = unicodedata.normalize("NFC", cells(client.get("/records").text)).title()
    assert (
        "1 Zoë 3 Evenings 1 Of 2" in page,
        "1 Bea 3 Evenings 1 Of 2" in page,
        "Money" in page,
    ) == (True, True, False)
    stranger = app.test_client()
    assert "Bea" not in "".join(stranger.get(path).text for path in ("/", "/history", "/records"))


def test_finished_matches_do_not_crowd_an_unfinished_one_off_the_home_page(client):
    matches = [Match(client, target=10) for _ in range(5)]
    for match in matches:
        client.get(match.page)
    for match in matches[1:]:
        match.add("points", points=[20, 0])
    listed = re.findall(r'href="/m/(\w+)"', client.get("/").text)
    assert set(listed) == {matches[0].key}


def test_a_long_history_comes_in_pages_and_its_records_count_every_match(client):
    matches = [Match(client, target=10) for _ in range(27)]
    for match in matches:
        match.add("points", points=[20, 0])
        client.get(match.page)
    pages = [client.get(f"/history?page={page}").text for page in (1, 2)]
    listed = [re.findall(r'href="/m/(\w+)"', page) for page in pages]
    assert [len(keys) for keys in listed] == [25, 2]
    assert listed[0] + listed[1] == [match.key for match in reversed(matches)]
    assert "1 Ada 27 evenings 27 of 27 2 Bea 27 evenings 0 of 27" in cells(
        client.get("/records").text
    )


def test_a_copy_that_a_program_made_is_not_counted_again(client):
    match = Match(client, target=50)
    copy = client.post("/api/v1/matches/import", json=client.get(f"{match.api}/export").json)
    match.add("points", points=[60, 21])
    for page in (match.page, copy.json["url"]):
        client.get(page)
    assert "Ada 1 evening 1 of 1" in cells(client.get("/records").text)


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
    client.post(f"{match.page}/delete", data={"csrf_token": csrf_token(client, "/import")})
    listed, deleted = (client.get(page).text for page in ("/history", "/history/deleted"))
    assert ("imported" in listed, "imported" in deleted) == (True, False)


def opened(client, players, points=None, game="other", **more):
    match = Match(client, game, players, **more)
    if points:
        match.add("points", points=points)
        match.add("end")
    client.get(match.page)
    return match


def rename(client, old, new):
    form = {"csrf_token": csrf_token(client, "/import"), "name": new}
    return client.post(f"/records/name?of={old}", data=form, follow_redirects=True)


def test_history_is_in_the_order_of_play(client):
    today, old, older = (
        opened(client, ["An", "Bo"], date=day) for day in (None, "2020-03-01", None)
    )
    older.add("settings", date="2019-12-31", title="<i>Tết</i>")
    page = client.get("/history").text
    assert re.findall(r'href="/m/(\w+)"', page) == [today.key, old.key, older.key]
    assert ("&lt;i&gt;Tết" in page, "Dec 31, 2019" in page) == (True, True)


def test_records_rank_across_games_by_wins_or_by_balance(client):
    opened(client, ["An", "Bo"], [9, 1], "scopa")
    opened(client, ["Bo", "An"], [1, 9])
    paid = opened(client, ["An", "Bo"], [-5, 5], "fourcolour", stake=2)
    paid.add("paid", payer="An", payee="Bo", amount=10)
    assert "1 Bo 1 evening +10 2 An 1 evening −10" in cells(client.get("/records").text)
    assert "1 An 3 evenings 2 of 3 2 Bo" in cells(client.get("/records?by=wins").text)


def test_a_name_is_merged_wherever_this_browser_may_write(app, client):
    own = [opened(client, ["Bo", name], [1, 2]) for name in ("Ana", "ana", "Anna")]
    watched = Match(app.test_client(), players=["Ana", "Bo"])
    client.get(f"/m/{watched.watch_key}")
    page = cells(rename(client, "Ana", " Anna ").text)
    assert ("Renamed in 2 evenings" in page, "1 evening keeps the old name" in page) == (True, True)
    assert "1 Anna 3 evenings 3 of 3" in page
    assert watched.state["players"] == ["Ana", "Bo"]
    assert own[0].add("undo")["players"] == ["Bo", "Ana"]


def test_a_payment_follows_a_corrected_name(client):
    first = opened(client, ["Ana", "Bo"], [-5, 5], "fourcolour")
    later = opened(client, ["Chi", "Bo"], after=first.key)
    first.add("paid", payer="Ana", payee="Bo", amount=2)
    later.add("paid", payer="Ana", payee="Bo", amount=1)
    rename(client, "Ana", "Anna")
    due = client.get(f"{first.api}/evening").json["payments"]
    assert due == [{"payer": "Anna", "payee": "Bo", "amount": 2}]


@pytest.mark.parametrize(
    ("new", "why"), [("anna", "two people"), (" ", "Still to enter: Name"), ("x" * 61, "60")]
)
def test_a_refused_name_changes_no_match(client, new, why):
    matches = [opened(client, ["Ana", other]) for other in ("Bo", "Anna", "Chi")]
    refused = rename(client, "Ana", new)
    assert refused.status_code == 422
    assert why in re.search(r'role="alert">(.*)</p>', refused.text)[1]
    assert f'name="name" value="{new}"' in refused.text
    assert [match.state["version"] for match in matches] == [0, 0, 0]


def test_a_name_that_has_gone_is_not_renamed(client):
    opened(client, ["An", "Bo"])
    assert "no longer in your matches" in rename(client, "Zed", "An").text
