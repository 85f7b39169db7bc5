import pytest
from werkzeug.datastructures import MultiDict

from tests.support import Match, cases, refusal
from tests.web.forms import posted_forms

BLANK = {"guard": None, "briscola": None, "scope": [0, 0], "accusi": [0, 0]}
DEALT = {"guard": "5d Rc", "table": "2b 3s"}


@pytest.fixture
def match(shared_client):
    return Match(shared_client)


def test_marks_score_nothing_and_are_undone_cleared_and_exported(match):
    assert match.state["marks"] == BLANK
    match.add("mark", guard=["5d", "Rc"], scopa=1)
    state = match.add("mark", accuso=0, cards="5s Rb", briscola="coppe")
    noted = {"guard": ["5d", "Rc"], "briscola": "c", "scope": [0, 1], "accusi": [1, 0]}
    assert (state["marks"], state["totals"], state["deal"]) == (noted, [0, 0], None)
    scored = match.add("score", pile="7d Ac")
    assert (scored["marks"], scored["totals"]) == (BLANK, [11, 70])
    assert match.add("undo")["marks"] == noted
    file = match.client.get(f"{match.api}/export").json
    assert match.client.post("/api/v1/matches/import", json=file).json["marks"] == noted
    assert match.add("mark", guard=17, briscola="none")["marks"]["guard"] == 17
    assert match.add("mark", clear=True)["marks"] == BLANK


@pytest.mark.parametrize(
    ("before", "mark", "code"),
    [
        ([{"accuso": 0}] * 3, {"accuso": 1}, "too_many_accusi"),
        ([{"guard": "5d 5c", "accuso": 0}], {"accuso": 1}, "too_many_accusi"),
        ([{"accuso": 0, "cards": "5s Rb"}], {"accuso": 1, "cards": "5s Rs"}, "already_used"),
        ([{"guard": "5d Rc"}], {"accuso": 1, "cards": "6s Cs"}, "wrong_ranks"),
        ([{"guard": 15}], {"accuso": 1, "cards": "6s 7s"}, "wrong_ranks"),
        ([{"guard": "5d Rc"}], {"accuso": 1, "cards": "5d Rs"}, "repeated_card"),
        ([{"scopa": 0}] * 18, {"scopa": 1}, "too_many_scope"),
        ([], {"scopa": 2}, "out_of_range"),
        ([], {"guard": 23}, "out_of_range"),
        ([], {"guard": "5d"}, "too_few_cards"),
        ([], {"cards": "5s Rb"}, "missing"),
        ([], {}, "missing"),
    ],
)
def test_what_no_deal_allows(match, before, mark, code):
    for earlier in before:
        match.add("mark", **earlier)
    assert refusal(match.send("mark", **mark))[:2] == (422, code)


@pytest.mark.parametrize(("guard", "most"), [("5d 5c", 1), (22, 1), ("5d Rc", 3), ("none", 3)])
def test_an_accuso_is_offered_only_while_the_deal_has_room(shared_client, guard, most):
    match = Match(shared_client)
    for noted in (most - 1, most):
        match.add("mark", guard=guard, accusi=f"{noted},0")
        page = shared_client.get(f"{match.page}/mark/briscola?accuso=1").text
        assert ('name="briscola"' in page) == ("no more accusi" not in page) == (noted < most)


def test_scopa_has_only_scope_and_other_games_no_marks(shared_client):
    scopa = Match(shared_client, "scopa", list("ABC"))
    assert scopa.add("mark", scopa=2)["marks"] == {"scope": [0, 0, 1]}
    assert refusal(scopa.send("mark", accuso=0))[0] == 422
    for game in ("briscola", "fourcolour"):
        other = Match(shared_client, game)
        assert (other.state["marks"], refusal(other.send("mark", scopa=0))[0]) == (None, 422)


def test_a_followed_deal_has_marks_takes_none_and_leaves_them(match):
    match.add("deal", **DEALT)
    marks = match.add("accuso", cards="5s Rs", suit="d")["marks"]
    assert marks == {"guard": ["5d", "Rc"], "briscola": "d", "scope": [0, 0], "accusi": [0, 1]}
    assert refusal(match.send("mark", scopa=0))[:2] == (409, "deal_in_progress")
    asked = f"{match.page}/ask/accuso?cards="
    assert "Already shown" in match.client.get(asked + "5s+Rb").text
    match.add("play", play="5b")
    assert "already been seen" in match.client.get(asked + "5b+Rb").text
    assert match.add("abandon")["marks"] == marks
    assert refusal(match.send("mark", accuso=0, cards="5s Rb"))[1] == "already_used"


def test_the_briscola_stays_only_by_house_rule(shared_client):
    match = Match(shared_client, briscola_carries_over=True, target=1000)
    match.add("mark", briscola="s", scopa=0)
    for _ in range(2):
        assert match.add("points", points=[40, 41])["marks"] == BLANK | {"briscola": "s"}
    assert match.add("deal", **DEALT)["deal"]["briscola"] == "s"


def test_a_changed_first_dealer_reaches_a_followed_deal(match):
    match.add("deal", **DEALT)
    match.add("accuso", cards="5s Rs", suit="d")
    deal = match.add("settings", dealer=1)["deal"]
    assert (deal["turn"], deal["accusi"]) == (0, [1, 0])
    file = match.client.get(f"{match.api}/export").json
    assert match.client.post("/api/v1/matches/import", json=file).json["deal"] == deal
    assert match.add("undo")["deal"]["turn"] == 1


def test_the_follow_screen_tells_the_win_and_undoes_only_its_own_deal(shared_client):
    case = next(c for c in cases("guardia-deals") if c["players"] == 2)
    match = Match(shared_client, dealer=case["dealer"], rules=case["rules"], target=10)
    match.add("deal", guard=case["guard"], table=case["table"])
    for move in case["moves"]:
        match.add(**move)

    def screen():
        return shared_client.get(f"{match.page}/follow").text

    assert "wins the match" in screen()
    match.add("settings", target=251)
    match.add("undo")
    match.add("settings", target=351)
    match.add("deal", **DEALT)
    assert "the start of the deal" in screen()
    match.add("undo")
    assert 'id="undo" class="button" disabled' in screen()


def test_cards_that_have_gone_are_shown_only_by_choice(client):
    match = Match(client)
    match.add("deal", **DEALT)
    match.add("play", play="Ac", take="2b 3s")
    assert client.get(f"{match.page}/follow").text.count(" used") == 2
    client.get("/prefer/gone/shown")
    assert client.get(f"{match.page}/follow").text.count(" used") == 5


@pytest.mark.parametrize("carries", [True, False])
@pytest.mark.parametrize("ending", ["points", "points points", "abandon", "abandon points"])
def test_a_followed_deal_starts_with_the_briscola_that_the_marks_show(
    shared_client, ending, carries
):
    match = Match(shared_client, briscola_carries_over=carries)
    match.add("deal", **DEALT)
    match.add("accuso", cards="5s Rs", suit="c")
    for type in ending.split():
        shown = match.add(type, **{"points": [40, 41]} if type == "points" else {})["marks"]
    assert shown["briscola"] == ("c" if carries or ending == "abandon" else None)
    assert match.add("deal", **DEALT)["deal"]["briscola"] == ("c" if carries else None)


def test_an_accuso_taken_back_frees_the_cards_shown(match):
    match.add("mark", accuso=0, cards="2c 3c")
    match.add("mark", accuso=1, cards="2s 3s")
    match.add("mark", accusi="0,1")
    assert match.add("mark", accuso=0, cards="2c 3c")["marks"]["accusi"] == [1, 1]


def test_a_plain_form_saves_the_marks_made_since_it_was_opened(client):
    match = Match(client)
    action, fields = posted_forms(client.get(f"{match.page}/score?way=cards&pile=7d+Ac").text)[-1]
    match.add("mark", scopa=1)
    client.post(action, data=MultiDict(fields))
    assert match.state["totals"] == [11, 75]


def test_a_score_saved_as_the_next_deal_keeps_its_own_counts(match):
    match.add("points", points=[40, 41])
    match.add("mark", scopa=1)
    form = {"pile": "7d Ac", "scope": ["0", "0"], "seen_scope": "0 0", "after": "#0"}
    assert match.add("score", **form, anyway="#1")["rounds"][-1]["points"] == [11, 70]


@pytest.mark.parametrize("seen", ["x", "0", "0 0 0", "-1 0", "9" * 5000, ["0", "0"]])
@pytest.mark.parametrize("game", ["guardia", "scopa"])
@pytest.mark.parametrize("mark", [{"scopa": 1}, {"scopa": 2}, {"accuso": 1}])
def test_odd_counts_seen_are_no_fault_of_the_server(shared_client, game, mark, seen):
    sent = Match(shared_client, game).send("mark", **mark, seen_scope=seen, seen_accusi=seen)
    assert sent.status_code in (201, 422)


def test_the_result_counts_scope_only_if_every_deal_has_its_sheet(client):
    match = Match(client, target=70)
    match.add("score", pile="7d Ac", scope=[0, 1])
    assert "Scope: 1" in client.get(match.page).text
    match.add("undo")
    match.add("points", points=[40, 46])
    match.add("score", pile="7d Ac", scope=[0, 1])
    assert "Scope: 1" not in client.get(match.page).text


def test_the_answer_to_a_mark_includes_that_mark(match):
    assert match.add("mark", scopa=0, seen_scope="0 0")["marks"]["scope"] == [1, 0]
