"""A question and the match never disagree, and a sentence is true of every card."""

import pytest

from tests.support import Match


def test_a_pair_guard_has_no_second_accuso(client):
    match = Match(client)
    match.add("mark", guard="5d 5c", accuso=0)
    page = client.get(f"{match.page}/ask/accuso?cards=5s+5b&suit=c").text
    assert "allows no more accusi" in page
    assert "Valid accuso" not in page
    assert "Note it for" not in page


@pytest.mark.parametrize(("noted", "same"), [("5d Rc", False), (12, False), (14, True)])
def test_noting_an_accuso_never_replaces_the_guard(client, noted, same):
    match = Match(client)
    match.add("mark", guard=noted)
    page = client.get(f"{match.page}/ask/accuso?guard=4d+Rc&cards=4s+Rb&suit=c").text
    assert ("Note it for" in page, "Replace the guard" in page) == (same, not same)


@pytest.mark.parametrize(
    ("table", "said"),
    [
        ("6d Cc 6c", "It would work with: Re, Asso or any briscola."),
        ("4b 7d", "Only a higher briscola can take the 4 of bastoni."),
        ("4b 7d", "It would work with: a briscola from 5 up."),
        ("Rb 7d", "It would work with: the Asso of bastoni."),
    ],
)
def test_the_briscole_are_counted_among_the_cards_that_would_work(ask, table, said):
    answer = ask("guardia/check", guard=15, briscola="b", table=table, play="Fc", take=table)
    assert said in answer.json["message"]


def test_what_can_take_speaks_of_the_cards_that_have_gone_too(client):
    match = Match(client)
    match.add("deal", guard="Rd Rc", table="3d 4b")
    match.add("play", play="2c", take="3d", stands=True)
    page = client.get(f"{match.page}/ask/check?briscola=c").text
    assert "2c" in page.split('data-takers="')[1].split('"')[0]


def test_a_trick_in_a_match_waits_for_every_player(client):
    match = Match(client, "briscola", players=["Ada", "Bea", "Cleo"])
    asked = f"{match.page}/ask/trick?briscola=b&cards=Ac+2b"
    assert "card takes the trick" not in client.get(asked).text
    assert "The third card takes the trick" in client.get(f"{asked}+3b").text


def test_a_trick_has_no_more_cards_than_the_match_has_players(client):
    asked = f"{Match(client, 'briscola').page}/ask/trick?briscola=b&cards=Ac+2c"
    assert "takes the trick" in client.get(asked).text
    assert "3 cards, but there is room for 2" in client.get(f"{asked}+3c").text
