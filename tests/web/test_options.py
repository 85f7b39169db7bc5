"""What could take agrees with the verdict, for every card and house rule."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.games.guardia.options import OptionsQuestion
from referee.rules.cards import DECK, SUITS
from referee.rules.guardia import Rules
from referee.rules.guardia.play import Play, judge, total
from tests.support import Match, refusal


@given(
    st.lists(st.sampled_from(DECK), min_size=3, max_size=9, unique=True),
    st.sampled_from([None, *SUITS]),
    st.fixed_dictionaries(dict.fromkeys(Rules().switches(), st.booleans())),
)
def test_every_card_agrees_with_its_verdict(cards, briscola, switches):
    guard, table, rules = cards[:2], tuple(cards[2:]), Rules(**switches)
    asked = {"guard": " ".join(guard), "table": " ".join(table), "briscola": briscola or ""}
    asked |= {name: str(on) for name, on in switches.items()}
    takes = OptionsQuestion.example(asked).data["takes"]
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
        (9, "Rd 4b", "", "A 5 or higher takes 1 card. An Asso takes both."),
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
