from tests.support import Match, csrf_token


def post(match, tail="", **form):
    token = csrf_token(match.client, match.page)
    return match.client.post(match.page + tail, data={"csrf_token": token, **form})


def test_a_correction_of_a_removed_deal_does_not_become_a_new_one(client):
    match = Match(client)
    match.add("points", points=[40, 41])
    match.add("remove", round=1)
    refused = post(match, id="x", type="amend", round=1, way="points", points=[1, 2])
    assert refused.status_code == 422
    assert 'id="save"' not in refused.text


def test_everyone_gets_the_same_rematch_until_it_is_over(client):
    match = Match(client, target=10)
    first, second = (post(match, "/rematch").location for _ in range(2))
    assert first == second
    won = {"id": "1", "type": "points", "points": [20, 0]}
    client.post(f"/api/v1/matches/{first.removeprefix('/m/')}/entries", json=won)
    assert post(match, "/rematch").location != first


def test_the_guard_is_remembered_for_one_deal(client):
    match = Match(client)
    client.get(f"{match.page}/ask/check?guard=20&play=7d")
    assert 'name="guard" value="20"' in client.get(f"{match.page}/ask/check").text
    assert client.get(f"{match.page}/ask/accuso").status_code == 200
    assert 'name="guard" value="20"' in client.get(f"{match.page}/ask/check").text
    match.add("points", points=[40, 41])
    assert 'name="guard" value=""' in client.get(f"{match.page}/ask/check").text


def test_a_shared_verdict_keeps_the_house_rules_but_not_the_key(client):
    match = Match(client, rules={"must_capture": False})
    asked = f"{match.page}/ask/check?guard=4&play=7d&table=2c"
    fragment = client.get(asked, headers={"X-Fragment": "1"}).text
    assert "/guardia/check?guard=4&amp;play=7d&amp;table=2c&amp;must_capture=false" in fragment
    assert match.key not in fragment


def test_the_scoreboard_says_what_was_undone(client):
    match = Match(client)
    match.add("points", points=[40, 41])
    match.add("undo")
    assert "Undone: the score Ada 40, Bea 41." in client.get(match.page).text


def test_a_deleted_match_can_be_restored_from_the_history(client):
    match = Match(client)
    post(match, "/delete")
    assert client.get(match.api).status_code == 404
    client.get("/")
    assert f"{match.page}/restore" in client.get("/history").text


def test_a_form_opens_in_the_last_way_that_suits_it(client):
    hands = Match(client, "fourcolour", hands=9)
    hands.add("score", closer=0, meld_points=12)
    hands.add("score", way="draw")
    assert 'value="counts" checked' in client.get(f"{hands.page}/score").text
    deals = Match(client)
    deals.add("points", points=[40, 41])
    assert 'value="points" checked' in client.get(f"{deals.page}/score").text
    deals.add("deal", guard="Rd Rc", table="3d 4b")
    assert 'value="cards" checked' in client.get(f"{deals.page}/score").text
