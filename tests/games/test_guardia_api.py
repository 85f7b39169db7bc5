import pytest

from tests.support import cases, refusal, unordered

PLAY = {"guard": "Rd Rc", "table": "3d 4b 5s", "play": "6c", "take": "3d 4b 5s"}
COUNTS = {
    "denari": 2, "aces": 1, "kings": 1, "knights": 1, "knaves": 2,
    "cards": 1, "settebello": 0, "primiera": 1,
}  # fmt: skip


@pytest.mark.parametrize(
    ("route", "case"),
    [(route, case) for route in ("check", "score") for case in cases(f"guardia-{route}")],
)
def test_cases(ask, route, case):
    answer = ask(f"guardia/{route}", **case["ask"]).json
    assert unordered(answer, case["answer"]) == unordered(case["answer"], case["answer"])


def test_a_verdict_shows_its_arithmetic_and_the_alternatives(ask):
    assert ask("guardia/check", **PLAY).json["message"] == (
        "Not allowed. 6 + 5 + 4 + 3 = 18, under the guard of 20. This card takes nothing. "
        "It would work with: Fante, Cavallo, Re or Asso."
    )


@pytest.mark.parametrize("language", ["it", "it-IT,en;q=0.8", "de,it;q=0.5"])
def test_a_verdict_speaks_the_language_asked_for(ask, language):
    assert "sotto la guardia" in ask("guardia/check", language, **PLAY).json["message"]


@pytest.mark.parametrize(
    ("change", "code", "field", "named"),
    [
        ({"table": "3d 3d"}, "repeated_card", "table", "3d"),
        ({"play": "3d"}, "repeated_card", "play", "3d"),
        ({"play": "Rd"}, "repeated_card", "play", "Rd"),
        ({"guard": "Rd Rd"}, "repeated_card", "guard", "Rd"),
        ({"take": "3d 3d"}, "repeated_card", "take", "3d"),
        ({"take": "2s"}, "not_on_table", "take", "2s"),
        ({"table": "3d 4x"}, "unknown_card", "table", "4x"),
        ({"guard": "23"}, "out_of_range", "guard", "23"),
        ({"guard": "Rd"}, "too_few_cards", "guard", "1 of 2"),
        ({"play": "6c 7c"}, "too_many_cards", "play", "2 cards"),
        ({"play": ""}, "missing", "play", "was played"),
        ({"briscola": "stars"}, "unknown_suit", "briscola", "stars"),
        ({"must_capture": "maybe"}, "not_a_choice", "must_capture", "maybe"),
    ],
)
def test_impossible_plays_are_refused_by_name(ask, change, code, field, named):
    response = ask("guardia/check", **PLAY | change)
    assert refusal(response) == (422, code, field)
    assert named in response.json["error"]["message"]


@pytest.mark.parametrize(
    ("change", "reasons", "depends_on"),
    [
        ({}, [], []),
        ({"cards": "5s 5b"}, ["wrong_ranks"], []),
        ({"used": "5s Rs"}, ["already_used"], []),
        ({"suit": "coppe"}, [], ["accuso_own_suits"]),
        ({"suit": "c", "accuso_own_suits": "true"}, ["suit_not_held"], ["accuso_own_suits"]),
    ],
)
def test_accuso(ask, change, reasons, depends_on):
    answer = ask(
        "guardia/accuso", **{"guard": "5d Rc", "cards": "Rb 5s", "suit": "s"} | change
    ).json
    assert (answer["legal"], answer["reasons"]) == (not reasons, reasons)
    assert answer["depends_on"] == depends_on


def test_counts_score_as_the_pile_does(ask):
    pile = ask("guardia/score", pile="Ab 7d 3b Cs 7c Fd 6c Rb Fb 5c 5s 2c", scope="1,1").json
    assert ask("guardia/score", **COUNTS, scope="1,1").json == pile


def test_either_pile_may_be_given(ask):
    assert ask("guardia/score", pile="7d Ac", side=1).json["points"] == [70, 11]
    assert ask("guardia/score", pile="").json["points"] == [0, 81]


@pytest.mark.parametrize(
    ("parameters", "code", "field"),
    [
        ({}, "missing", "pile"),
        ({"pile": "7d 7d"}, "repeated_card", "pile"),
        ({"pile": "7d Ac", "accusi": "2,2"}, "too_many_accusi", "accusi"),
        ({"pile": "7d Ac", "scope": "2,0"}, "scope_exceed_pile", "scope"),
        ({"pile": "7d Ac", "scope": "1"}, "one_per_side", "scope"),
        ({"pile": "7d Ac", "scope": "-1,0"}, "out_of_range", "scope"),
        (COUNTS | {"scope": "10,9"}, "too_many_scope", "scope"),
        (COUNTS | {"denari": 0}, "needs_denari", "settebello"),
        (COUNTS | {"denari": 10, "aces": 0}, "too_many_denari", "denari"),
        (COUNTS | {"aces": ""}, "missing", "aces"),
    ],
)
def test_impossible_scores(ask, parameters, code, field):
    assert refusal(ask("guardia/score", **parameters)) == (422, code, field)


def test_odd_totals_get_a_warning_only(ask):
    assert "warning" not in ask("guardia/score", points="40,41").json
    assert "No deal hands out 73" in ask("guardia/score", points="40,33").json["message"]


@pytest.mark.parametrize(
    ("piles", "rules", "totals", "winner"),
    [
        (["7d 7c 7s Fb", "7b 6d 6c 6s"], {}, [73, 75], 1),
        (["7d 7c 7s", "Fd Fc Fs Fb"], {}, [None, 40], 1),
        (["7d 7c 7s", "Fd Fc Fs Fb"], {"primiera_needs_all_suits": "false"}, [63, 40], 0),
        (["Rd Rc Rs Rb", "Fd Fc Fs Fb", ""], {}, [40, 40, None], None),
    ],
)
def test_primiera(ask, piles, rules, totals, winner):
    answer = ask("primiera", pile=piles, **rules).json
    assert (answer["totals"], answer["winner"]) == (totals, winner)


def test_an_accuso_refuses_a_guard_given_as_its_sum(ask):
    refused = ask("guardia/accuso", guard=12, cards="7c 5c")
    assert refusal(refused) == (422, "needs_guard_cards", "guard")


@pytest.mark.parametrize("language", ["zh", "zh-CN", "zh-Hans-SG,en;q=0.5", "zh_TW", "vi-VN"])
def test_any_chinese_or_vietnamese_phone_gets_its_language(ask, language):
    expected = {"zh": "紅", "vi": "đỏ"}[language[:2]]
    asked = {"card": "rK", "source": "stock", "seat": 0, "claim": "1:pong"}
    assert expected in ask("fourcolour/claim", language, **asked).json["message"]
