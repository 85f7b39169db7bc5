def test_a_verdict_a_saved_deal_and_a_followed_play(webkit, server):
    webkit.open(f"{server.url}/guardia/check")
    webkit.cards("Rd Rc 3d 4b 5s")
    webkit.tap("[data-zone=play] .zone-name")
    webkit.cards("6c")
    webkit.sees("6 + 5 + 4 + 3 = 18", "#result")

    key = server.match()["key"]
    webkit.open(f"{server.url}/m/{key}/score")
    webkit.cards("7d Ac")
    webkit.tap(".whose label")
    webkit.sees("11 · Bea 70", "#save")
    webkit.tap("#save")
    webkit.sees_total(1, 70)

    dealt = {"id": "1", "type": "deal", "guard": "Rd Rc", "table": "3d 4b"}
    server.api(f"/matches/{key}/entries", dealt)
    webkit.open(f"{server.url}/m/{key}/follow")
    webkit.tap("#key-2d")
    webkit.sees("lays down the 2 of denari", "main")
