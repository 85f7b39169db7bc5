import re
import unicodedata

from tests.support import Match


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
    assert listed == [matches[4].key, matches[0].key, matches[3].key]
