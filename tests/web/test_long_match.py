import gc
import gzip
import re

import pytest

from referee.match.tally import Tally
from referee.web.chart import RIGHT
from tests.tour import long_match


@pytest.fixture(scope="module")
def board(shared_client):
    store = shared_client.application.extensions["store"]
    return f"/m/{long_match(store, 250)}"


def deals(page):
    return [int(number) for number in re.findall(r'/round/\d+" aria-label="Deal (\d+)', page)]


def test_a_scoreboard_lets_go_of_its_log(shared_client, board):
    def held():
        return sum(isinstance(each, Tally) for each in gc.get_objects())

    shared_client.get(board)  # the first one compiles templates
    gc.collect()
    gc.disable()
    try:
        before = held()
        shared_client.get(board)
        assert held() == before
    finally:
        gc.enable()


def test_the_older_links_lead_through_every_deal_once(shared_client, board):
    seen, address = [], [board]
    while address:
        page = shared_client.get(address[0]).text
        seen += deals(page)
        address = re.findall(r'rel="next" href="([^#]+)', page)
        assert all(
            id == number for id, number in re.findall(r'/round/(\d+)" aria-label="Deal (\d+)', page)
        )
    assert seen == list(range(250, 0, -1))


@pytest.mark.parametrize(("page", "first"), [("2", 150), ("9" * 30, 50), ("0", 250), ("x", 250)])
def test_any_page_number_shows_some_page(shared_client, board, page, first):
    assert deals(shared_client.get(f"{board}?page={page}").text)[0] == first


@pytest.mark.parametrize("rounds", [3, 100, 101, 2000])
def test_the_chart_and_the_page_stay_small_and_end_at_the_totals(app, client, rounds):
    key = long_match(app.extensions["store"], rounds)
    page = client.get(f"/m/{key}").text
    totals = client.get(f"/api/v1/matches/{key}").json["totals"]
    ends = [
        f"{RIGHT if rounds > 3 else 250},{round(96 - 78 * total / 100_000)}" for total in totals
    ]
    lines = [line.split() for line in re.findall(r'<polyline [^>]*points="([^"]+)', page)]
    assert [line[-1] for line in lines] == ends
    assert all(len(line) <= 101 for line in lines)
    assert ("Older" in page) == (rounds > 100)
    assert len(gzip.compress(page.encode())) < 5000
