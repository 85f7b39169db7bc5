"""Short ways to play an evening through the API and to read how it stands."""

from io import BytesIO

from referee.web.app import create_app
from tests.support import Match, csrf_token


def phone(folder):
    return create_app(folder).test_client()


def played(client, after=None, stake=None, **points):
    """A match for money, with one round."""
    more = {"after": after and after.key, "stake": stake, "zero_sum": True}
    match = Match(client, "other", list(points), **{k: v for k, v in more.items() if v})
    match.add("points", points=list(points.values()))
    return match


def evening(match):
    return match.client.get(f"{match.api}/evening").json


def due(match):
    return [(each["payer"], each["payee"], each["amount"]) for each in evening(match)["payments"]]


def paid(match):
    return [(each["payer"], each["payee"], each["amount"]) for each in evening(match)["paid"]]


def balances(match):
    return {each["name"]: each["balance"] for each in evening(match)["people"]}


def pay(match, payer, payee, amount, **more):
    return match.add("paid", payer=payer, payee=payee, amount=amount, **more)


def press(match, button):
    assert match.client.post(f"{match.api}/{button}", json={}).status_code == 200


def submit(client, page, **fields):
    return client.post(page, data={"csrf_token": csrf_token(client, "/import"), **fields})


def pass_on(match, client):
    """The evening's newest match, on the phone that takes its file."""
    match.client.get(match.page)
    file = BytesIO(match.client.get(f"{match.api}/evening/export").data)
    there = Match.__new__(Match)
    there.client = client
    there.key = submit(client, "/import", file=(file, "evening.json")).location.split("/")[2]
    there.api, there.page = f"/api/v1/matches/{there.key}", f"/m/{there.key}"
    return there
