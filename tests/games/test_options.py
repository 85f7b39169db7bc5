"""What could take agrees with the verdict, for every card and house rule."""

import re
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.games.guardia.questions import OptionsQuestion
from referee.rules.cards import DECK, SUITS
from referee.rules.guardia import Rules
from referee.rules.guardia.play import VALUE, Play, judge, total
from tests.support import Match, refusal

RANKS = ["2", "3", "4", "5", "6", "7", "Fante", "Cavallo", "Re", "Asso"]


def asked(guard, table, briscola, switches):
    values = {"guard": " ".join(guard), "table": " ".join(table), "briscola": briscola or ""}
    return OptionsQuestion.example(values | {name: str(on) for name, on in switches.items()})


def as_a_player_reads(lines, card, briscola, table):
    """How many cards the words promise that this card takes, and whether that is a scopa."""
    count, rank = 0, RANKS[VALUE[card] - 2]
    if f"{'An' if rank == 'Asso' else 'A'} {rank} makes a scopa." in lines:
        return 1, True
    for before, line in zip(["", *lines], lines, strict=False):
        if line.startswith("No ") or "scopa" in line:
            continue
        if ("briscola" in line) != (card.suit == briscola):
            continue
        if line == "So does any briscola.":
            assert "scopa" not in before
            assert ";" not in before
            line = "Any briscola takes " + before.split(" takes ")[1]
        for clause in line.rstrip(".").split("; "):
            who, what = re.split(" takes |, ", clause)
            lowest = next((word for word in who.split() if word in RANKS), RANKS[0])
            if RANKS.index(rank) >= RANKS.index(lowest):
                count = int(what.split()[0]) if what[0].isdigit() else len(table)
    return count, False


def test_the_words_are_true_of_every_card():
    random = Random(23)
    for _ in range(1000):
        cards = random.sample(DECK, 2 + random.choice([1, 1, 2, 3, 4, 6, 9]))
        guard, table, briscola = cards[:2], tuple(cards[2:]), random.choice([None, *SUITS])
        switches = {name: random.random() < 0.5 for name in Rules().switches()}
        answer = asked(guard, table, briscola, switches)
        for card in set(DECK) - set(cards):
            taken = answer.data["takes"].get(card, ())
            truth = len(taken), bool(taken) and Play(0, table, card).matches_lone_card
            assert as_a_player_reads(answer.lines, card, briscola, table) == truth, (card, answer)


@given(
    st.lists(st.sampled_from(DECK), min_size=3, max_size=9, unique=True),
    st.sampled_from([None, *SUITS]),
    st.fixed_dictionaries(dict.fromkeys(Rules().switches(), st.booleans())),
)
def test_every_card_agrees_with_its_verdict(cards, briscola, switches):
    guard, table, rules = cards[:2], tuple(cards[2:]), Rules(**switches)
    takes = asked(guard, table, briscola, switches).data["takes"]
    assert not takes.keys() & set(cards)
    for card in set(DECK) - set(cards):
        play, taken = Play(total(guard), table, card, (), briscola), takes.get(card, ())
        assert judge(replace(play, take=taken), rules).legal
        for more in set(table) - set(taken):
            assert not judge(replace(play, take=(*taken, more)), rules).legal
        assert bool(taken) == bool(judge(play, rules).ways)


@pytest.mark.parametrize(
    ("guard", "table", "briscola", "said"),
    [
        (20, "3d 4b 5s", "c", "A Fante or higher takes all three. So does any briscola."),
        (14, "Cd 2b", "", "A Re or higher takes both."),
        (9, "Rd 4b", "", "A 5 or higher takes 1 card; with the Asso, both."),
        (12, "As", "d", "An Asso makes a scopa. Any briscola takes the card."),
        (
            "4c 4s",
            "4d",
            "b",
            "A 4 makes a scopa. A 5 or higher takes the card. So does any briscola.",
        ),
        (
            15,
            "Fc Cc 4c 2c Ac Rc",
            "",
            "A Cavallo or higher takes 3 cards; from Re up, 4 cards; with the Asso, 5 cards.",
        ),
        (22, "Rc", "c", "No ordinary card can take. The Asso of briscola takes the card."),
        (22, "4d", "", "A 4 makes a scopa."),
        (22, "2d 3d", "", "No card can take."),
        (22, "2d 3d", "c", "No ordinary card can take. Any briscola takes both."),
        (22, "5c", "c", "No ordinary card can take. A briscola from 6 up takes the card."),
        (22, "Ac", "c", "No ordinary card can take. No briscola can take."),
        (
            22,
            "3s 5c",
            "c",
            "No ordinary card can take. Any briscola takes 1 card; from 6 up, both.",
        ),
    ],
)
def test_it_is_said_in_a_sentence_or_two(ask, guard, table, briscola, said):
    answer = ask("guardia/options", guard=guard, table=table, briscola=briscola).json
    assert answer["message"] == f"What can take. {said}"


def test_the_page_says_it_before_a_card_is_played_and_the_api_of_a_play_does_not(client, ask):
    match = Match(client)
    match.add("mark", guard=20)
    assert "A Fante or higher" in client.get(f"{match.page}/ask/check?table=3d+4b+5s").text
    assert match.state["version"] == 1
    assert refusal(ask("guardia/check", guard=20, table="3d")) == (422, "missing", "play")
    assert refusal(ask("guardia/options", table="3d")) == (422, "missing", "guard")
    assert refusal(ask("guardia/options", guard=20)) == (422, "missing", "table")
    twice = ask("guardia/options", guard="7d 7d", table="3c")
    assert refusal(twice) == (422, "repeated_card", "guard")
