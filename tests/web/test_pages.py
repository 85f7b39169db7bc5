import re

from tests.support import Match, csrf_token
from tests.web.forms import posted_forms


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
    match.add("points", points=[20, 0])
    first = post(match, "/rematch").location
    match.add("amend", round=1, **{"with": {"type": "points", "points": [21, 0]}})
    assert post(match, "/rematch").location == first
    watched = (
        client.get(f"/m/{match.watch_key}").text
        + client.get(f"/api/v1/matches/{match.watch_key}").text
    )
    assert ("Go to the newest match" in watched, first.removeprefix("/m/") in watched) == (
        True,
        False,
    )
    won = {"id": "1", "type": "points", "points": [20, 0]}
    client.post(f"/api/v1/matches/{first.removeprefix('/m/')}/entries", json=won)
    assert post(match, "/rematch").location != first


def note(match, question):
    """Taps the one button that a question offers."""
    page = match.client.get(f"{match.page}/ask/{question}").text
    ((action, fields),) = (form for form in posted_forms(page) if ("type", "mark") in form[1])
    match.client.post(action, data=dict(fields))


def test_the_guard_is_noted_for_one_deal_and_only_by_its_button(client):
    match = Match(client)
    client.get(f"{match.page}/ask/check?guard=19&play=7d")
    assert match.state["version"] == 0
    note(match, "check?guard=20&play=7d")
    page = client.get(f"{match.page}/ask/check").text
    assert ('name="guard" value="20"' in page, "Note the" in page) == (True, False)
    match.add("points", points=[40, 41])
    assert 'name="guard" value=""' in client.get(f"{match.page}/ask/check").text


def test_briscola_notes_its_suit_for_the_deal(client):
    match = Match(client, "briscola")
    note(match, "trick?briscola=b")
    assert "The second card takes" in client.get(f"{match.page}/ask/trick?cards=Ac+2b").text


def test_a_stale_settings_form_changes_only_what_was_edited(client):
    match = Match(client)
    seen = {"seen": 0, "seen_players": ["Ada", "Bea"]}
    match.add("settings", target=351, players=["Ada", "Zoë"])
    post(match, "/settings", id="1", players=["Cleo", "Bea"], target=251, dealer=0, **seen)
    assert (match.state["players"], match.state["target"]) == (["Cleo", "Zoë"], 351)


def test_swapping_names_says_that_it_swaps_scores(client):
    match = Match(client)
    match.add("points", points=[40, 41])
    form = {"id": "1", "seen": 1, "players": ["Bea", "Ada"], "target": 251}
    assert "would get another’s score" in post(match, "/settings", **form).text
    assert match.state["players"] == ["Ada", "Bea"]
    post(match, "/settings", **form, swap="true")
    assert match.state["players"] == ["Bea", "Ada"]


def test_stop_watching_keeps_a_match_of_ones_own(client):
    match = Match(client)
    token = csrf_token(client, match.page)
    client.post(f"/m/{match.watch_key}/delete", data={"csrf_token": token})
    assert match.key in client.get("/history").text


def test_only_a_disputed_reading_is_named_under_a_verdict(client, ask):
    play = {"play": "7c", "table": "3d 4b 2s", "take": "3d 4b"}
    assert ask("scopa/check", **play).json["depends_on"] == ["fifteen"]
    assert "house rule changes" not in client.get("/scopa/check", query_string=play).text
    released = client.get("/guardia/check?guard=4&play=7d&table=2c").text
    assert "must do so" in released
    assert "house rule changes" in released


def test_a_shared_verdict_keeps_the_house_rules_but_not_the_key(client):
    match = Match(client, rules={"must_capture": False})
    asked = f"{match.page}/ask/check?guard=4&play=7d&table=2c"
    fragment = client.get(asked, headers={"X-Fragment": "1"}).text
    assert (
        "/guardia/check?guard=4&amp;open=true&amp;play=7d&amp;table=2c&amp;must_capture=false"
        in fragment
    )
    assert match.key not in re.search(r'href="([^"]+)" data-share', fragment)[1]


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
    assert f"{match.page}/restore" in client.get("/history/deleted").text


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
