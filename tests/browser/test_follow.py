from playwright.sync_api import expect

from referee.rules.guardia.play import VALUE
from tests.support import cases


def test_a_whole_deal_is_followed_within_its_taps(phone, server, ask):
    case = next(c for c in cases("guardia-deals") if c["players"] == 2 and any(c["accusi"]))
    key = server.match(dealer=case["dealer"], rules=case["rules"])["key"]
    phone.open("/prefer/gone/shown")
    phone.open(f"/m/{key}")
    phone.tap("#follow")
    phone.cards(" ".join(case["guard"] + case["table"]))
    phone.tap("#save")
    plays = 0
    for move in case["moves"]:
        phone.sees(f"{['Ada', 'Bea'][move['player']]} to play", "h1")
        if move["type"] == "accuso":
            phone.tap("#accuso", *(f"[name=cards][value='{card}']" for card in move["cards"]))
            phone.choose(suit=move["suit"])
            phone.tap("#save")
            phone.sees("shows", "#story")
            continue
        asked = {name: move[name] for name in ("table", "play", "briscola")}
        left = ask("guardia/check", guard=case["guard"], **asked, **case["rules"]).json
        left_out = set(left["can_take"]) - set(move["take"])
        choice = left["ways"] + left["legal"] > 1
        with phone.within(1 + choice + len(left_out)):
            phone.tap(f"#key-{move['play']}")
            if choice:
                phone.tap(*(f"[name=take][value='{card}']" for card in left_out))
                phone.tap("#save")
        plays += 1
        if plays < 36:
            expect(phone.page.locator(f"#key-{move['play']}")).to_be_disabled()
            expect(phone.page.locator("#undo")).to_be_enabled()
        if plays == 18:
            phone.page.reload()
        if plays == 28:
            phone.sees("the guard cards join the table")
    expect(phone.page.locator("tfoot td")).to_have_text([str(n) for n in case["points"]])

    phone.tap("#undo")
    expect(phone.page.locator("#stock")).to_have_text("0")
    phone.tap("#redo")
    phone.tap("#scoreboard", "text=Deal 1", "#replay", ".plays a:nth-child(20)", "#next")
    phone.sees("Play 21 of 36", "h1")
    table = [move for move in case["moves"] if move["type"] == "play"][20]["table"]
    expect(phone.page.locator("#table .card")).to_have_text([str(VALUE[card]) for card in table])


def test_a_disputed_play_can_stand(phone, server):
    key = server.match()["key"]
    server.api(
        f"/matches/{key}/entries", {"id": "1", "type": "deal", "guard": "Rd Rc", "table": "3d 4b"}
    )
    phone.open(f"/m/{key}/follow")
    phone.tap("#other", "[action$=play] #key-6c", "[name=take][value='3d']")
    phone.sees("6 + 3 = 9, under the guard of 20")
    phone.tap("#stands")
    phone.sees("the table let it stand")
    expect(phone.page.locator("#table .card")).to_have_text(["4"])


def test_the_referee_asks_a_followed_deal_only_for_the_card_played(phone, server):
    key = server.match()["key"]
    dealt = {"id": "1", "type": "deal", "guard": "Rd Rc", "table": "3d 4b"}
    server.api(f"/matches/{key}/entries", dealt)
    phone.open(f"/m/{key}")
    phone.tap("#check")
    phone.cards("6c")
    phone.sees("6 + 4 + 3 = 13, under the guard of 20")


def test_an_old_draft_does_not_hide_a_later_scopa(phone, server):
    key = server.match()["key"]
    moves = [
        {"type": "deal", "guard": "Rd Rc", "table": "3d 4b"},
        {"type": "play", "play": "Ac", "take": "3d", "stands": True},
        {"type": "play", "play": "4s", "take": "4b"},
    ]
    for number, (move, scope) in enumerate(zip(moves, "001", strict=True)):
        server.api(f"/matches/{key}/entries", {"id": str(number), **move})
        phone.open(f"/m/{key}")
        phone.tap("#score")
        phone.cards("7d")
        expect(phone.page.locator("[name=scope]").first).to_have_value(scope)


def test_the_table_stays_in_sight_and_only_a_draw_says_who_draws_first(phone, server):
    key = server.match(players=["Niccolò", "Maria Antonietta"], dealer=1)["key"]
    entries = f"/matches/{key}/entries"
    server.api(entries, {"id": "1", "type": "deal", "guard": "5d Rc", "table": "Ab As"})
    server.api(entries, {"id": "2", "type": "accuso", "cards": "5s Rs", "suit": "c"})
    phone.open(f"/m/{key}/follow")
    phone.tap("#key-2b")
    phone.sees("lays down", "#story")
    expect(phone.page.locator("#story")).not_to_contain_text("First to draw")
    phone.tap("#key-3b")
    phone.sees("First to draw: Niccolò", "#story")
    assert phone.fits_without_scrolling("#table")
