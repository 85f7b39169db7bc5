"""How many QR codes pass an evening on."""

from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from referee.rules.guardia import Rules
from referee.web.app import create_app
from tests.files.test_codes import codes_of, family
from tests.support import Match, cases


def is_usual(rules):
    return rules.items() <= Rules().settings().items()


def followed(client):
    """Whole deals, card by card, until somebody has 251."""
    match = Match(client)
    usual = cycle(d for d in cases("guardia-deals") if d["players"] == 2 and is_usual(d["rules"]))
    while (state := match.state)["winner"] is None:
        deal = next(usual)
        if deal["dealer"] != state["dealer"]:
            match.add("settings", dealer=(deal["dealer"] - len(state["rounds"])) % 2)
        match.add("deal", guard=deal["guard"], table=deal["table"])
        for move in deal["moves"]:
            match.add(**move)
    return match


def figures():
    with TemporaryDirectory() as folder:
        client = create_app(Path(folder)).test_client()
        yield "QR codes: four matches of ten hands", str(len(codes_of(family(client)))), ""
        match = followed(client)
        deals = f"{len(match.state['rounds'])} deals"
        yield "QR codes: a match followed card by card", str(len(codes_of(match))), deals
