"""A lived-in match of every game, and the address of every screen."""

from random import Random
from urllib.parse import urlencode
from uuid import uuid4

from referee.evening.evening import Person
from referee.games import GAMES, RULES
from referee.games.fourcolour import PRESETS
from referee.match.entries import Scored
from referee.match.tally import Tally
from referee.match.terms import Setup, Terms
from referee.rules.cards import DECK
from referee.rules.game import Score
from referee.store.store import Store
from tests.support import cases

NAMES = ["Niccolò", "Zoë 🃏", "Maria Antonietta", "<b>Dino</b>"]
HAND = "meld=rR+rR+rR+rR/gH+gH+gH/yR+yH+yC&hand=gK+gA+gE+rS+yS+gS+wK+wA+wA+wC"
MARKING = ("/mark/guard", "/mark/briscola?accuso=0", "/ask/accuso?cards=As+6c", "/follow/deal")


def play_matches(post, everyone=(*NAMES, "Mai")):
    """`post(path, body)` calls the API and returns the match. Gives each game's last state."""

    *names, fifth = everyone

    def play(game, players, entries, **more):
        match = post("/matches", {"game": game, "players": players, **more})
        for entry in entries:
            match = post(f"/matches/{match['key']}/entries", {"id": uuid4().hex, **entry})
        return match

    deal = next(c for c in cases("guardia-deals") if c["players"] == 2 and any(c["accusi"]))
    hand = next(c["ask"] for c in cases("fourcolour-score") if c["answer"]["closed"])
    guardia = [
        {"type": "deal", "guard": deal["guard"], "table": deal["table"]},
        *deal["moves"],
        {"type": "score", "pile": "Ab 7d 3b Cs 7c Fd 6c Rb Fb 5c 5s 2c", "scope": "1,1"},
        {"type": "points", "points": [1, 1]},
        {
            "type": "amend",
            "round": len(deal["moves"]) + 3,
            "with": {"type": "points", "points": [57, 37]},
        },
        {"type": "points", "points": [2, 2]},
        {"type": "remove", "round": len(deal["moves"]) + 5},
        {"type": "settings", "target": 351},
        {"type": "deal", "guard": "2d 2c", "table": "3d 4b"},
        {"type": "abandon"},
        {"type": "deal", "guard": "5d Rc", "table": "2b 3s"},
        {"type": "accuso", "cards": "5s Rs", "suit": "c"},
        {"type": "play", "play": "4d", "take": "2b", "stands": True},
        {"type": "play", "play": "6b"},
        {"type": "play", "play": "2s"},
        {"type": "undo"},
        {"type": "undo"},
        {"type": "redo"},
    ]
    marked = [
        {"type": "deal", "guard": "2d 2c", "table": "3d 4b"},
        {"type": "settings", "dealer": 1},
        {"type": "abandon"},
        {"type": "mark", "clear": True},
        {"type": "mark", "guard": 17, "briscola": "s", "scope": "1,0"},
        {"type": "score", "way": "cards", "pile": "", "empty": True},
        *[{"type": "points", "points": [40, 41]}] * 2,
        {"type": "remove", "round": 7, "later": True},
        {"type": "mark", "guard": "Ad 6s", "scopa": 0},
        {"type": "mark", "accuso": 1, "cards": "Ac 6b", "briscola": "c"},
    ]
    fourcolour = [
        {"type": "score", "closer": 1, **hand},
        {"type": "score", "closer": 3, "meld_points": 7},
        {"type": "points", "points": [0, 0, 0, 0]},
        *({"type": "score", "closer": closer, "meld_points": 12} for closer in (0, 2, 2, 1)),
    ]
    five = [
        {"type": "score", "closer": 4, "meld_points": 9, "has_four": True},
        {"type": "adjust", "points": [-8, 2, 2, 2, 2], "note": "Misdeal"},
        {"type": "score", "way": "payments", "party": 1, "direction": "gets", "amount": [1, 0, 3]},
        {"type": "settings", "hands": 2, "final": True},
        {"type": "undo"},
        {"type": "end"},
    ]
    scopa = [{"type": "score", "pile": ["Ad 2d 3d 7c", "7d Rd 7s 7b"], "scope": "1,0,2"}]
    briscola = [{"type": "score", "card_points": points} for points in (70, 60, 88)]
    family = [
        {"type": "score", "closer": 0, "meld_points": 14},
        {"type": "seats", "players": [*names[1:], fifth, names[0]], "dealer": fifth},
        {"type": "score", "closer": 4, "meld_points": 12},
        {"type": "seats", "players": [*names[1:], fifth]},
        {"type": "score", "closer": 2, "meld_points": 8},
        {"type": "paid", "payer": names[1], "payee": names[0], "amount": "2,5"},
    ]
    other = [
        {"type": "points", "points": [12, -3, 40]},
        {"type": "points", "points": [1, 0, 0]},
        {"type": "settings", "target": 30, "if_won_earlier": "remove"},
        {"type": "settings", "target": 100},
        {"type": "seats", "players": names},
    ]
    played = {
        "guardia": play("guardia", names[:2], guardia, dealer=deal["dealer"], rules=deal["rules"]),
        "marked": play("guardia", names[2:], marked, briscola_carries_over=True),
        "five": play("fourcolour", [*names, fifth], five, endless=True, rules=PRESETS[-1].rules),
        "fourcolour": play("fourcolour", names, fourcolour, hands=8, stake=5),
        "scopa": play("scopa", names[:3], scopa, rules={"napola": True, "re_bello": True}),
        "briscola": play("briscola", names, briscola),
    }
    later = {"after": played["briscola"]["key"], "stake": 0.5, "endless": True}
    played["family"] = play("fourcolour", names, family, **later)
    later = {"after": played["family"]["key"], "title": "Tressette", "date": "2026-03-07"}
    played["other"] = play("other", names[:3], other, lowest_wins=True, target=100, **later)
    return played


def long_match(store, rounds):
    """The key of a Guardia match whose rounds are as heavy as those scored by cards."""
    random, started = Random(rounds), "2026-01-01T00:00:00.000000Z"
    lines = ("scope", "accusi", "denari", "settebello", "primiera", "cards", "briscola")

    def entry():
        inputs = {"way": "cards", "pile": " ".join(random.sample(DECK, 18)), "scope": "1,0"}
        score = Score.adding_up({line: tuple(random.choices(range(12), k=2)) for line in lines})
        return Scored(uuid4().hex, started, score, inputs)

    setup = Setup("guardia", Terms(("a", "b"), 100_000, None), {}, started, uuid4().hex)
    tally = Tally(RULES["guardia"], setup, [entry() for _ in range(rounds)])
    with store.writing():
        evening = store.evenings.add(setup.id)
        store.evenings.keep(evening, [Person("a", "Ada"), Person("b", "Bea")])
        row = store.matches.add(evening, tally)
        store.evenings.changed(evening)
    return store.matches.at(row).key


def screens(matches):
    at = {game: f"/m/{matches[game]['key']}" for game in GAMES if game in matches}
    first = {game: matches[game]["rounds"][0]["id"] for game in at}
    newer = [f"/m/{matches[label]['key']}" for label in matches.keys() & {"marked"}]
    guardia = at["guardia"]
    return [
        *(f"/m/{match['key']}" for match in matches.values()),
        "/",
        "/history",
        "/history/deleted",
        "/import",
        "/records",
        "/records?by=wins",
        "/records/name?" + urlencode({"of": matches["guardia"]["players"][0]}),
        "/preferences",
        *(f"{at[game]}?saved={first[game]}" for game in ("guardia", "fourcolour", "scopa")),
        "/scopa/menu",
        f"{at['briscola']}?deals",
        *(f"/{game}/{page}" for game in at for page in ("new", "rules")),
        *(f"/{game}/score" for game in at if GAMES[game].judges),
        *(f"/m/{match['key']}/tonight" for match in [*matches.values()][-1:]),
        f"{at['fourcolour']}/settle",
        f"{at['fourcolour']}/players",
        f"/scopa/new?after={matches['scopa']['key']}",
        "/paper",
        *(
            f"/m/{matches[label]['key']}/{page}"
            for label in matches.keys() & {"family"}
            for page in ("score", "settle", "pay", "tonight")
        ),
        *(f"{at[game]}/{page}/{first[game]}" for game in at for page in ("round", "score")),
        *(
            f"{guardia}/{page}"
            for page in ("share", "settings", "follow", "follow/accuso", "ask/check")
        ),
        *(marked + page for marked in newer for page in MARKING),
        *(
            f"{at[game]}/adjust?party=1&direction=pays&amount=2&amount=5"
            for game in ("guardia", "fourcolour")
        ),
        f"{at['fourcolour']}/score?way=payments&party=0",
        "/fourcolour/rules?minimum=8&bonus_card=false",
        f"{guardia}/follow/play?play=Ac&take=3s+6b",
        f"{guardia}/round/{first['guardia']}/plays/20",
        f"{guardia}/score?way=counts&primiera=best",
        f"{guardia}/score?way=points&points=40&points=33",
        f"/m/{matches['guardia']['watch_key']}",
        "/guardia/check?guard=Rd+Rc&play=6c&table=3d+4b+5s&take=3d+4b+5s",
        "/guardia/check?guard=Rd+Rc&play=re+di+stelle",
        "/guardia/check?guard=20&table=3d+4b+5s&briscola=c",
        "/guardia/accuso?guard=5d+Rc&cards=5s+Rb&suit=c",
        f"/fourcolour/score?way=cards&{HAND}",
        f"/fourcolour/score?way=cards&{HAND}&winning=rE",
        f"{at['fourcolour']}/score?way=counts&closer=2&meld_points=8",
        "/fourcolour/claim?card=rC&source=stock&seat=1&call_0=pong&with_cards=true&who=0",
        "/scopa/check?play=7c&table=3d+4b+5s+2c&take=3d+5s",
        f"{at['scopa']}/score",
        "/scopa/primiera?pile=7d+7c+7s+Fb&pile=7b+6d+6c+6s",
        "/briscola/trick?briscola=b&cards=Ac+2b",
        *(
            f"/{game}/learn?step={step}"
            for game, view in GAMES.items()
            if view.lessons
            for step in range(1, len(view.lessons.steps) + 2)
        ),
        "/guardia/learn?step=3&say=yes&pick=Cd",
        "/guardia/learn?step=5&say=yes",
        "/guardia/learn?step=6&say=yes&pick=Rs&pick=4b",
        "/fourcolour/learn?step=5&say=yes",
        "/nowhere",
    ]


def served_screens(server):
    matches = play_matches(lambda path, body: server.api(path, body)[1])
    long = f"/m/{long_match(Store(server.data, RULES), 2000)}"
    return [*screens(matches), long, f"{long}?page=2"]
