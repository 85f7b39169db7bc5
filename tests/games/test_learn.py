import random
import re
from collections import Counter
from itertools import combinations
from random import Random

import pytest

from referee.games import GAMES
from referee.games.guardia.lessons import AccusoPuzzle
from referee.games.guardia.verdicts import FAULTS, GROUNDS

SEEDS = range(100, 160)


@pytest.fixture
def right(shared_client):
    def right(game, step, say, pick=()):
        asked = {"step": step, "say": say, "pick": list(pick)}
        page = shared_client.get(f"/{game}/learn", query_string=asked).text
        return re.search(r'id="outcome" class="verdict (yes|no)"', page)[1] == "yes"

    return right


@pytest.mark.parametrize(
    ("game", "step", "answer", "is_right", "reason"),
    [
        ("guardia", 2, "no", True, "17, under the guard of 18"),
        ("guardia", 2, "yes&pick=2d&pick=4b", False, "under the guard"),
        ("guardia", 3, "yes&pick=4b&pick=3s", True, "meets the guard"),
        ("guardia", 3, "yes&pick=Cd", False, "not higher"),
        ("guardia", 3, "no", False, "must do so"),
        ("guardia", 4, "yes&pick=4d", True, "the guard does not matter"),
        ("guardia", 5, "yes&pick=5s&pick=Rb", True, "names the briscola"),
        ("guardia", 5, "yes&pick=5s&pick=Cc", False, "ranks of the guard"),
        ("guardia", 5, "no", False, "ranks of the guard"),
        ("guardia", 6, "yes&pick=Rs&pick=4b", True, "whatever the guard"),
        ("guardia", 6, "yes&pick=5c", False, "cannot take a higher one"),
        ("fourcolour", 4, "yes", True, "Closed with"),
        ("fourcolour", 5, "yes", False, "red Advisor and yellow Elephant"),
    ],
)
def test_each_puzzle_teaches_its_rule(shared_client, game, step, answer, is_right, reason):
    page = shared_client.get(f"/{game}/learn?step={step}&say={answer}").text
    assert reason in page
    assert ("Right!" in page) == is_right


def test_fresh_guardia_puzzles_are_possible_mixed_and_judged_as_by_the_api(ask, right):
    seen = Counter()
    for seed in SEEDS:
        puzzle = GAMES["guardia"].lessons.fresh(Random(seed))
        guard = " ".join(puzzle.guard)
        if isinstance(puzzle, AccusoPuzzle):
            cards = puzzle.guard + puzzle.hand
            answers = {
                pair: ask("guardia/accuso", guard=guard, cards=" ".join(pair)).json
                for pair in combinations(puzzle.hand, 2)
            }
        else:
            cards, table = (*puzzle.guard, puzzle.card, *puzzle.table), puzzle.table
            play = {"play": puzzle.card, "table": " ".join(table), "briscola": puzzle.briscola}
            answers = {
                take: ask("guardia/check", guard=guard, take=" ".join(take), **play).json
                for size in range(1, len(table) + 1)
                for take in combinations(table, size)
            }
        assert len(set(cards)) == len(cards)
        for pick, answer in answers.items():
            assert right("guardia", seed, "yes", pick) == answer["legal"]
        kinds = {answer.get("kind", "accuso") for answer in answers.values() if answer["legal"]}
        assert right("guardia", seed, "no") == (not kinds)
        seen.update(kinds or ["nothing"])
    assert seen.keys() == {"capture", "briscola", "scopa", "accuso", "nothing"}
    assert 0.25 < seen["nothing"] / len(SEEDS) < 0.6


def test_fresh_hands_are_possible_mixed_and_judged_as_by_the_api(ask, right):
    closed = []
    for seed in SEEDS:
        hand = GAMES["fourcolour"].lessons.fresh(Random(seed)).hand
        assert len(hand.cards) == 21
        assert max(Counter(hand.cards).values()) <= 4
        cards = {"meld": [" ".join(meld) for meld in hand.table], "hand": " ".join(hand.held)}
        closed.append(ask("fourcolour/score", winning=hand.winning, **cards).json["closed"])
        assert right("fourcolour", seed, "yes") == closed[-1] != right("fourcolour", seed, "no")
    assert 0.3 < sum(closed) / len(closed) < 0.7


def test_puzzles_differ_after_each_wake_from_one_snapshot(shared_client):
    snapshot, last, pages = random.getstate(), len(GAMES["guardia"].lessons.steps), set()
    for _ in range(3):
        random.setstate(snapshot)
        page = shared_client.get(f"/guardia/learn?step={last}").text
        pages.add(tuple(re.findall(r"step=(\d+)", page)))
    assert len(pages) > 1


@pytest.mark.parametrize("step", ["0", "-1", "1000000", "9" * 4300])
def test_a_step_that_cannot_be_is_not_found(shared_client, step):
    assert shared_client.get(f"/guardia/learn?step={step}").status_code == 404


@pytest.mark.parametrize("step", [2, 5])
@pytest.mark.parametrize("pick", ["", "&pick=", "&pick=zz", "&pick=Ac", "&pick=5s&pick=5s"])
def test_an_answer_that_cannot_be_read_is_asked_for_again(shared_client, step, pick):
    page = shared_client.get(f"/guardia/learn?step={step}&say=yes{pick}").text
    assert 'id="outcome" class="notice"' in page


def test_a_game_without_lessons_has_no_page(shared_client):
    assert shared_client.get("/scopa/learn").status_code == 404


@pytest.mark.parametrize(("game", "more"), [("guardia", "learn"), ("briscola", "rules")])
def test_an_empty_scoreboard_says_how_to_deal(client, game, more):
    match = client.post("/api/v1/matches", json={"game": game, "players": ["Ada", "Bea"]}).json
    said = re.search(r'id="dealing".*?</p>', client.get(f"/m/{match['key']}").text, re.DOTALL)[0]
    assert "cards each" in said
    assert f"/{game}/{more}" in said


def test_a_verdict_links_to_text_that_is_not_folded_away(shared_client):
    unfolded = shared_client.get("/guardia/rules").text.partition('id="rulings"')[0]
    about_accusi = {"wrong_ranks", "already_used", "no_hidden_cards", "suit_not_held"}
    anchors = {*FAULTS, *GROUNDS, "accuso", "discard"} - about_accusi
    assert anchors <= set(re.findall(r'id="(\w+)"', unfolded))


@pytest.mark.parametrize(
    ("switch", "sentence"),
    [
        ("bonus_card=false", "turn one card of the stock"),
        ("bonus_counts_to_minimum=true", "The bonus does not help"),
        ("short_close_pays_eleven=true", "for each point missing"),
        ("minimum=0", "must be worth at least"),
    ],
)
def test_the_rules_drop_what_a_table_has_changed(shared_client, switch, sentence):
    assert sentence in shared_client.get("/fourcolour/rules").text
    assert sentence not in shared_client.get(f"/fourcolour/rules?{switch}").text


def test_a_term_is_translated_where_the_game_of_that_name_is_not(shared_client):
    def text(path):
        return shared_client.get(path, headers={"Accept-Language": "zh-TW"}).text

    assert "Briscola" in text("/")
    assert 'aria-label="王牌"' in text("/guardia/check")
