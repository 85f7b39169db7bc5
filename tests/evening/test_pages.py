"""The evening as a phone without JavaScript meets it: each form is sent as the page has it."""

import html
import re
import time

import pytest
from werkzeug.datastructures import MultiDict

from tests.evening.table import balances, due, evening, pass_on, phone, submit
from tests.support import Match
from tests.web.forms import posted_forms

HOUR = 3600
FOUR = ["Ann", "Bob", "Cleo", "Dino"]


@pytest.fixture
def wait(monkeypatch):
    def wait(hours):
        then = time.time
        monkeypatch.setattr(time, "time", lambda: then() + hours * HOUR)

    return wait


def words(response):
    body = re.sub(r"<[^>]+>", " ", response.text.partition("<main")[2].partition(">")[2])
    return " ".join(html.unescape(body).split())


def send(client, page, having, **changes):
    """Posts the first form that has this field, or this (field, value)."""
    response = client.get(page) if isinstance(page, str) else page
    action, fields = next(
        (action, fields)
        for action, fields in posted_forms(response.text)
        if having in fields or having in dict(fields)
    )
    values = MultiDict(fields)
    for name, value in changes.items():
        values.setlist(name, value if isinstance(value, list) else [value])
    return client.post(action or response.request.path, data=values, follow_redirects=True)


def played(client, players, points, **more):
    match = Match(client, "other", players, zero_sum=True, **more)
    match.add("points", points=points)
    match.add("end")
    client.get(match.page)
    return match


def seating(*names, game="scopa"):
    return f"/{game}/new?" + "&".join(f"players={name}" for name in names)


@pytest.mark.parametrize(
    ("hours", "names", "tap", "joins"),
    [
        (0, ["Ann", "Bob"], "", True),
        (7.9, ["bob", "Eva", "ANN"], "", True),
        (8.1, ["Ann", "Bob"], "", False),
        (0, ["Ann", "Eva"], "", False),
        (0, ["Ann", "Eva"], "evening:same", True),
        (0, ["Ann", "Bob"], "evening:new", False),
    ],
)
def test_a_match_from_the_home_page_joins_as_its_form_says(client, wait, hours, names, tap, joins):
    first = played(client, ["Ann", "Bob"], [10, -10])
    wait(hours)
    form = client.get(f"{seating(*names)}&tap={tap}")
    assert ("Match 2 of tonight" in words(form), "A new evening" in words(form)) == (
        joins,
        not joins,
    )
    assert send(client, form, "joins").status_code == 200
    assert len(evening(first)["matches"]) == 1 + joins


def test_a_round_keeps_the_evening_open_and_after_that_no_link_leads_on(client, wait):
    first = Match(client)
    wait(7)
    first.add("points", points=[1, 1])
    wait(7)
    second = Match(client, after=first.key)
    wait(8.1)
    third = Match(client, after=second.key)
    assert (first.state["rematch"], second.state["rematch"]) == (second.key, None)
    assert [len(evening(match)["matches"]) for match in (first, third)] == [2, 1]


def test_a_watcher_s_new_match_never_joins(app, client):
    first, watcher = played(client, ["Ann", "Bob"], [1, -1]), app.test_client()
    watcher.get(f"/m/{first.watch_key}")
    send(watcher, seating("Ann", "Bob"), "joins")
    assert len(evening(first)["matches"]) == 1


def test_play_again_sent_twice_next_week_starts_one_match_of_another_evening(client, wait):
    first = played(client, ["Ann", "Bob"], [1, -1], stake=5)
    wait(7 * 24)
    result = client.get(first.page)
    [form] = [form for form in posted_forms(result.text) if form[0].endswith("/rematch")]
    pages = {client.post(form[0], data=MultiDict(form[1])).location for _ in range(2)}
    assert (len(pages), first.state["rematch"]) == (1, None)
    assert client.get(f"/api/v1/matches/{pages.pop()[3:]}").json["stake"] == 5


def test_another_table_of_the_evening_leads_nobody_away(client):
    first = Match(client, "scopa", FOUR[:2])
    Match(client, "scopa", FOUR[2:], after=first.key)
    assert "to-rematch" not in client.get(first.page).text
    first.add("points", points=[11, 0])
    assert "Play again" in words(client.get(first.page))


def test_home_shows_the_open_evening_or_else_the_last_with_its_date(client, wait):
    client.get(Match(client, players=["Old", "Unfinished"]).page)
    wait(7 * 24)
    played(client, ["Ann", "Bob"], [1, -1])
    totals = {"total:Eva": "11", "total:Flo": "3"}
    assert "Eva wins" in words(send(client, f"{seating('Eva', 'Flo')}&over=true", "over", **totals))
    home = words(client.get("/"))
    assert [word in home for word in ("Tonight", "Ann", "Eva", "Old")] == [True, True, False, False]
    wait(9)
    home = words(client.get("/"))
    assert [word in home for word in ("Tonight", "Last played", "Ann")] == [False, True, True]


def test_a_watcher_is_led_on_through_a_deleted_match(client):
    first = played(client, ["Ann", "Bob"], [1, -1])
    second = Match(client, players=["Ann", "Bob"], after=first.key)
    client.post(f"{second.api}/delete", json={})
    gone = client.get(f"/m/{second.watch_key}")
    assert (gone.status_code, f"{first.watch_key}/version" in gone.text) == (404, True)
    third = Match(client, players=["Ann", "Bob"], after=first.key)
    assert client.get(f"/m/{second.watch_key}").headers["Refresh"].endswith(third.watch_key)


@pytest.mark.parametrize(
    ("known", "typed"), [("Tuấn", "Tuan"), ("D'Angelo", "D’Angelo"), ("Đức", "Duc\u200b")]
)
@pytest.mark.parametrize(("answer", "people"), [("same", 3), ("other", 4)])
def test_a_name_that_looks_like_one_in_the_evening_is_asked_about(
    client, known, typed, answer, people
):
    match = Match(client, "fourcolour", ["An", known, "Bo"], endless=True)
    match.add("points", points=[1, -2, 1])
    match.add("seats", players=["An", "Bo"])
    asked = send(client, f"{match.page}/players", "after", name=typed)
    assert (asked.status_code, f"the same person as {known}?" in words(asked)) == (422, True)
    send(client, send(client, asked, "after", tap=f"{answer}:{typed}"), "after")
    assert len(match.state["players"]) == people
    assert match.state["seated"] == ([0, 1, 2] if answer == "same" else [0, 2, 3])


@pytest.mark.parametrize(
    ("answer", "first_players", "owed"),
    [("same", ["Anna", "Bob"], []), ("other", ["Ann", "Bob"], [("Ann", "Anna", 10)])],
)
def test_a_new_name_for_someone_who_has_played_is_asked_about(client, answer, first_players, owed):
    first = played(client, ["Ann", "Bob"], [-10, 10])
    second = played(client, ["Ann", "Bob"], [10, -10], after=first.key)
    asked = send(client, f"{second.page}/settings", "seen", players=["Anna", "Bob"])
    assert "Is Anna the same person as Ann?" in words(asked)
    assert second.state["players"] == ["Ann", "Bob"]
    send(client, asked, "seen", **{"same:Ann:Anna": answer})
    assert (first.state["players"], due(first)) == (first_players, owed)
    second.add("undo")
    assert (first.state["players"], second.state["players"], due(first)) == (FOUR[:2], FOUR[:2], [])


def test_the_stake_changes_in_every_match_or_none_and_asks_first_once_paid(client):
    first = played(client, ["Ann", "Bob"], [-10, 10], stake=2)
    second = played(client, ["Ann", "Bob"], [-1, 1], stake=3, after=first.key)
    send(client, f"{first.page}/settle", "stake", stake="1,000")
    assert [match.state["stake"] for match in (first, second)] == [1000, 1000]
    assert "Ann pays Bob 11,000" in words(client.get(f"{first.page}/settle"))
    second.add("undo")
    assert [match.state["stake"] for match in (first, second)] == [2, 3]
    first.add("paid", payer="Ann", payee="Bob", amount=23)
    asked = send(client, f"{first.page}/settle", "stake", stake="1")
    assert ("Payments have been made already" in words(asked), due(first)) == (True, [])
    assert "Bob refunds Ann 12" in words(send(client, asked, "stake"))


def test_all_are_paid_in_one_tap_and_each_is_taken_back_by_itself(client):
    match = played(client, FOUR, [-5, -3, 1, 7])
    page, before = client.get(f"{match.page}/settle"), due(match)
    action, everything = max(posted_forms(page.text), key=lambda form: len(form[1]))
    for _ in range(2):
        client.post(action, data=MultiDict(everything))
    assert (due(match), len(evening(match)["paid"])) == ([], 3)
    send(client, f"{match.page}/settle", ("payment", evening(match)["paid"][1]["id"]))
    assert due(match) == [before[1]]
    stale = client.post(action, data=MultiDict([("id", "again"), *everything]))
    assert (stale.status_code, due(match)) == (409, [before[1]])


def tick(match):
    send(match.client, f"{match.page}/settle", "due")


def untick(match):
    send(match.client, f"{match.page}/settle", ("payment", evening(match)["paid"][0]["id"]))


def test_a_line_ticked_on_both_phones_is_one_payment(client, other_phone):
    here = played(client, ["Ann", "Bob"], [-4, 4])
    there = pass_on(here, other_phone)
    for match in (here, there):
        tick(match)
    for _ in range(2):
        pass_on(there, client)
        pass_on(here, other_phone)
    assert evening(here) == evening(there)
    assert (len(evening(here)["paid"]), due(here)) == (1, [])
    untick(there)
    pass_on(there, client)
    assert due(here) == due(there) == [("Ann", "Bob", 4)]
    assert words(client.get(f"{here.page}/settle")).count("Taken back: Ann paid Bob 4") == 1


def test_a_tick_taken_back_on_one_phone_leaves_the_other_phones(client, other_phone):
    here = played(client, ["Ann", "Bob"], [-4, 4])
    tick(there := pass_on(here, other_phone))
    tick(here)
    untick(here)
    pass_on(there, client)
    assert due(here) == []


def test_the_same_line_ticked_again_is_another_payment(client, other_phone):
    tick(first := played(client, ["Ann", "Bob"], [-4, 4]))
    there = pass_on(first, other_phone)
    tick(played(other_phone, ["Ann", "Bob"], [-4, 4], after=there.key))
    pass_on(there, client)
    assert (len(evening(first)["paid"]), due(first)) == (2, [])
    untick(first)
    tick(first)
    assert (len(evening(first)["paid"]), due(first)) == (2, [])


def test_a_merge_says_what_the_other_phone_decided(client, other_phone):
    here = Match(client, "other", ["Ann", "Bob"], zero_sum=True, stake=1)
    there = pass_on(here, other_phone)
    here.add("points", points=[1, -1])
    there.add("points", points=[-5, 5])
    there.add("settings", stake=2)
    pass_on(there, client)
    told = words(client.get(here.page))
    assert ("A point is now worth 2." in told, "version goes on" in told) == (True, False)
    submit(client, f"{here.page}/versions")
    told = words(other_phone.get(pass_on(here, other_phone).page))
    assert ("now worth" in told, "The other phone’s version goes on" in told) == (False, True)
    assert due(there) == [("Bob", "Ann", 2)]


def test_part_of_an_earlier_debt_is_booked_to_its_own_evening(client, wait):
    earlier = played(client, ["Ann", "Bob"], [-10, 10], stake=1)
    wait(7 * 24)
    tonight = played(client, ["Ann", "Bob"], [1, -1], stake=1)
    link = re.search(r'href="([^"]+)">Pay part', client.get(f"{tonight.page}/settle").text)[1]
    back = send(client, f"{link}&payer=Ann&payee=Bob&amount=3", "amount")  # as a reload has it
    assert back.request.path == f"{tonight.page}/settle"
    assert (due(earlier), due(tonight)) == ([("Ann", "Bob", 7)], [("Bob", "Ann", 1)])


@pytest.mark.parametrize(("answer", "name"), [("same", "Tuấn"), ("other", "Tuan")])
def test_a_name_that_looks_like_last_weeks_is_asked_about_once(client, wait, answer, name):
    played(client, ["Tuấn", "Bob"], [-10, 10], stake=1)
    wait(7 * 24)
    asked = send(client, "/scopa/new?players=Bob&players=Tuan", "seats")
    assert (asked.status_code, "Is Tuan the same person as Tuấn?" in words(asked)) == (422, True)
    begun = send(client, send(client, asked, "seats", tap=f"{answer}:Tuan"), "seats")
    assert client.get(f"/api/v1/matches/{begun.request.path[3:]}").json["players"][1] == name
    wait(7 * 24)
    for known in ("Tuấn", name):
        assert "same person" not in client.get(f"/scopa/new?players=Bob&players={known}").text


def test_any_amount_can_be_entered(client):
    match = played(client, ["Ann", "Bob"], [-10, 10])
    refused = send(client, f"{match.page}/pay", "amount", payer="Ann", payee="Bob", amount="1²")
    assert (refused.status_code, 'value="1²"' in refused.text) == (422, True)
    assert "Ann pays Bob 7.50" in words(send(client, refused, "amount", amount="€2,5"))


@pytest.mark.parametrize("stake", [5, None])
def test_old_debts_are_shown_to_those_who_owe_them_where_money_was_played_for(
    app, client, wait, stake
):
    old = played(client, ["Ken", "Grandma", "Lan"], [-10, 12, -2], stake=stake)
    wait(7 * 24)
    assert ("2 payments open" in words(client.get("/"))) == bool(stake)
    assert ("2 payments open" in words(client.get("/history"))) == bool(stake)
    tonight = played(client, ["ken", "Grandma"], [0, 0])
    settle = words(client.get(f"{tonight.page}/settle"))
    assert ("Ken pays Grandma 50" in settle, "Lan" in settle) == (bool(stake), False)
    assert "Ken" not in words(app.test_client().get(f"{tonight.page}/settle"))
    if stake:
        after = send(client, f"{tonight.page}/settle", ("payer", "Ken"))
        assert (after.request.path, due(old)) == (
            f"{tonight.page}/settle",
            [("Lan", "Grandma", 10)],
        )


def test_a_refund_can_be_ticked_when_every_match_is_deleted(client):
    match = played(client, ["Ann", "Bob"], [-10, 10])
    match.add("paid", payer="Ann", payee="Bob", amount=10)
    client.post(f"{match.api}/delete", json={})
    page = client.get(f"{match.page}/settle")
    assert ("Bob refunds Ann 10" in words(page), "data-api" in page.text) == (True, False)
    assert "Nobody owes anything" in words(send(client, page, ("payer", "Bob")))
    for listed in ("/", "/history", "/records", f"{match.page}/tonight", "/scopa/new"):
        assert client.get(listed).status_code == 200


def test_where_the_lowest_wins_a_starting_score_is_asked_for_on_sitting_down(client):
    match = Match(client, "other", FOUR[:3], lowest_wins=True)
    match.add("points", points=[5, 20, 30])
    match.add("seats", players=FOUR[1:3])
    match.add("points", points=[0, 1, 1])
    asked = send(client, f"{match.page}/players", "after", players=FOUR)
    assert (asked.status_code, "Give Ann a starting score" in words(asked)) == (422, True)
    send(client, asked, "after", **{"start:Ann": "31", "start:Dino": "0"})
    assert match.state["totals"] == [31, 21, 31, 0]
    match.add("end")
    result = words(client.get(match.page))
    assert "Bob wins The lowest total wins" in result
    assert ("Ann left after Round 1" in result, "Dino did not play" in result) == (True, True)
    match.add("undo")
    assert match.add("undo")["totals"] == [5, 21, 31]


def test_a_copy_opened_before_the_real_link_joins_it_and_gains_none_of_its_keys(client):
    real = Match(client, "scopa")
    copy = client.post("/api/v1/matches/import", json=client.get(f"{real.api}/export").json).json
    entry = {"id": "1", "type": "points", "points": [3, 1]}
    client.post(f"/api/v1/matches/{copy['key']}/entries", json=entry)
    for page in (copy["url"], real.page):
        client.get(page)
    assert re.findall(r'href="/m/(\w+)', client.get("/history").text) == [real.key]
    assert real.state["totals"] == [3, 1]
    assert real.key not in client.get(f"/api/v1/matches/{copy['key']}").text


def test_final_ends_a_level_match_only_while_it_has_its_hands(client):
    match = Match(client, "fourcolour", endless=True)
    match.add("points", points=[0, 0])
    match.add("settings", hands=1, final=True)
    assert match.send("points", points=[0, 0]).status_code == 409
    match.add("remove", round=1)
    match.add("points", points=[0, 0])
    assert match.send("points", points=[0, 0]).status_code == 409


def test_a_ticked_line_keeps_its_place_in_an_old_evening_too(client, wait):
    played(client, FOUR, [-5, -3, 5, 3], stake=1)
    wait(7 * 24)
    settle = f"{played(client, FOUR, [0, 0, 0, 0]).page}/settle"
    assert "This evening is settled" in words(client.get(settle))
    assert re.search(
        "Ann paid Cleo .* Bob pays Dino", words(send(client, settle, ("payer", "Ann")))
    )
    assert re.search(
        "Ann paid Cleo .* Bob paid Dino", words(send(client, settle, ("payer", "Bob")))
    )
    assert "Ann pays Cleo 5" in words(send(client, settle, "payment"))


def test_winning_money_back_is_no_refund(client):
    match = Match(client, "other", ["Ann", "Bob"], zero_sum=True)
    match.add("points", points=[-10, 10])
    match.add("paid", payer="Ann", payee="Bob", amount=10)
    match.add("points", points=[1, -1])
    assert "Bob pays Ann 1" in words(client.get(f"{match.page}/settle"))


def started(response):
    return response.request.path.removeprefix("/m/")


def test_a_match_goes_on_from_the_score_so_far_to_the_same_target(client):
    page = seating("Ann", "Bob", game="guardia")
    refused = send(client, page, "joins", **{"total:Ann": "198"})
    assert (refused.status_code, 'value="198"' in refused.text) == (422, True)
    api = f"/api/v1/matches/{started(send(client, refused, 'joins', **{'total:Bob': '166'}))}"
    state = client.post(
        f"{api}/entries", json={"id": "1", "type": "points", "points": [53, 28]}
    ).json
    assert (state["totals"], state["target"], state["winner"]) == ([251, 194], 251, 0)


def test_a_result_from_paper_is_in_the_past_and_its_rematch_has_a_target(client):
    form = client.get("/paper?game=scopa&players=Ann&players=Bob", follow_redirects=True)
    totals = {"total:Ann": "11", "total:Bob": "4"}
    assert "still to come" in words(send(client, form, "over", date="2062-01-01", **totals))
    result = send(client, form, "over", date="2020-01-01", **totals)
    [(again, fields)] = [each for each in posted_forms(result.text) if "rematch" in each[0]]
    key = client.post(again, data=MultiDict(fields)).location.removeprefix("/m/")
    state = client.get(f"/api/v1/matches/{key}").json
    assert (state["totals"], state["target"], state["date"]) == ([0, 0], 11, None)


@pytest.mark.parametrize(
    "page", ["/other/new?after={key}&zero_sum=true", "/other/new?zero_sum=true"]
)
def test_a_form_seats_the_people_it_showed_whatever_they_are_called_now(client, page):
    first = played(client, ["Ann", "Marco"], [10, -10])
    form = client.get(page.format(key=first.key))
    first.add("settings", players=["Anna", "Marco R"])
    send(client, form, "joins", **{"total:Ann": "-3", "total:Marco": "3"})
    assert balances(first) == {"Anna": 7, "Marco R": -7}


def test_a_line_up_follows_a_name_that_was_corrected_meanwhile(client):
    match = Match(client, "fourcolour", FOUR, endless=True)
    match.add("points", points=[3, -1, -1, -1])
    match.add("seats", players=FOUR[:3])
    form = client.get(f"{match.page}/players")
    match.add("settings", players=["Anna", "Bob", "Cleo", "Dino R"])
    told = send(client, send(client, form, "seats", tap="person:Dino"), "seats")
    send(client, told, "seats")
    assert (match.state["players"], match.state["seated"]) == (
        ["Anna", "Bob", "Cleo", "Dino R"],
        [0, 1, 2, 3],
    )


@pytest.mark.parametrize(("hours", "joins"), [(47, True), (49, False), (14 * 24, False)])
@pytest.mark.parametrize("way", ["/scopa/new", "/scopa/new?after={key}", "again"])
def test_finishing_an_old_match_does_not_let_its_link_into_tonight(client, wait, hours, joins, way):
    old = Match(client, "other", ["Ann", "Bob", "Guest"], zero_sum=True)
    wait(hours)
    old.add("points", points=[2, -1, -1])
    old.add("end")
    client.get(old.page)
    if way == "again":
        assert submit(client, f"{old.page}/rematch").location != old.page
    else:
        assert send(client, way.format(key=old.key), "joins").status_code == 200
    assert (len(evening(old)["matches"]), bool(old.state["rematch"])) == (1 + joins, joins)


@pytest.mark.parametrize(("other", "joins"), [("Bob", True), ("Eva", False)])
@pytest.mark.parametrize("way", ["again", "new"])
def test_a_match_begun_from_an_old_result_joins_its_peoples_open_evening(
    client, wait, other, joins, way
):
    old = played(client, ["Ann", other], [1, -1])
    wait(24 * 7)
    tonight = played(client, ["Ann", "Bob"], [10, -10])
    if way == "again":
        led_to = submit(client, f"{old.page}/rematch").location
        assert (len(evening(tonight)["matches"]), "/new?" in led_to) == (1, joins)
        if joins:
            send(client, led_to, "joins")
    else:
        send(client, f"/scopa/new?after={old.key}", "joins")
    assert (len(evening(tonight)["matches"]), old.state["rematch"]) == (1 + joins, None)


@pytest.mark.parametrize(("debtor", "told"), [("Ken", True), ("Lan", False)])
def test_a_corrected_name_says_where_its_old_debt_has_stayed(client, wait, debtor, told):
    played(client, ["Gran", debtor], [30, -30], stake=1)
    wait(24 * 7)
    tonight = played(client, ["Gran", "Ken"], [1, -1])
    page = send(client, f"{tonight.page}/settings", "players", players=["Gran", "Kenny"])
    assert tonight.state["players"] == ["Gran", "Kenny"]
    assert ("open under the name Ken." in page.text) == told


def test_a_missing_total_is_asked_for_by_name(client):
    page = send(client, seating("Ann", "Bob"), "joins", **{"total:Ann": "3"})
    assert "What is the total of Bob?" in page.text


def test_a_match_that_holds_the_payments_is_not_offered_for_erasing(client):
    match = played(client, ["Ann", "Bob"], [4, -4])
    match.add("paid", id="cash", payer="Bob", payee="Ann", amount=4)
    client.post(f"{match.api}/delete", json={})
    assert "Erase for good" not in client.get("/history/deleted").text
    assert "All level" not in words(client.get(f"{match.page}/tonight"))
    submit(client, f"{match.page}/settle", id="back", type="unpaid", payment="cash")
    assert "Erase for good" in client.get("/history/deleted").text


def test_neither_a_late_choice_nor_a_restore_changes_the_live_version(client, tmp_path):
    ours = Match(client, "other", ["Ann", "Bob"])
    theirs = pass_on(ours, phone(tmp_path / "other"))
    ours.add("points", points=[1, 0])
    theirs.add("points", points=[0, 1])
    pass_on(theirs, client)
    keep, change = (action for action, _ in posted_forms(client.get(f"{ours.page}/versions").text))
    for action, late in ((change, False), (keep, True)):
        page = client.get(submit(client, action).location)
        assert ("chosen already" in page.text, ours.state["totals"]) == (late, [0, 1])
    asked = send(client, "/history/deleted", "csrf_token")
    assert "Two phones have scored" in words(asked)
    assert (ours.state["totals"], evening(ours)["matches"][0]["totals"]) == ([0, 1], [0, 1])


def test_last_weeks_form_does_not_join_last_weeks_evening(client, wait):
    old = Match(client)
    client.get(old.page)
    form = client.get("/scopa/new")
    assert "Match 2 of tonight" in words(form)
    wait(24 * 7)
    old.add("points", points=[40, 41])
    assert send(client, form, "joins").status_code == 200
    assert len(evening(old)["matches"]) == 1


@pytest.mark.parametrize(("names", "saved"), [(["Bob", "Ann"], 0), (["Anna", "Bob"], 1)])
def test_a_score_entered_before_a_swap_is_not_saved_unasked(client, names, saved):
    match = Match(client, "scopa", ["Ann", "Bob"])
    form = client.get(f"{match.page}/score?way=points&points=4&points=0")
    match.add("settings", players=names)
    page = send(client, form, "no_defaults")
    assert (len(match.state["rounds"]), "changed meanwhile" in page.text) == (saved, not saved)
