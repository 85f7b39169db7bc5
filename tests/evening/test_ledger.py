"""Random evenings, checked at every step against a ledger that knows only names."""

import re
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, field
from decimal import Decimal
from io import BytesIO
from itertools import combinations
from random import Random

import pytest

from referee.web.app import create_app
from tests.support import Match, csrf_token

NAMES = ("An", "Bình", "Chi", "Dũng", "Zoë", "Mai", "阿明", "Gino")
STAKES = ("1", "0.5", "0,25", "2", "0.07")
KINDS = (  # game, house rules, how many may sit
    ("fourcolour", {}, (2, 3, 4, 5)),
    ("fourcolour", {}, (2, 3, 4, 5)),
    ("other", {"zero_sum": True}, range(2, 9)),
    ("other", {"lowest_wins": True}, range(2, 9)),
    ("other", {}, range(2, 9)),
    ("other", {"in_pairs": True}, (4,)),
    ("scopa", {}, (2, 3, 4)),
)


def exact(amount):
    return Decimal(str(amount).replace(",", "."))


def fewest(balances):
    """Some group with the first person in it settles among itself, in one less than its size."""
    if not balances:
        return 0
    first, *rest = balances
    return min(
        size + fewest([owed for at, owed in enumerate(rest) if at not in group])
        for size in range(1, len(rest) + 1)
        for group in combinations(range(len(rest)), size)
        if first + sum(rest[at] for at in group) == 0
    )


@dataclass
class Line:
    kind: str
    id: int = 0
    seated: list = field(default_factory=list)
    points: dict = field(default_factory=dict)
    dealer: str | None = None


@dataclass
class Sheet:
    """One match, as it would be kept in pencil."""

    people: list
    stake: Decimal
    lines: list
    ended: bool = False

    def of(self, *kinds):
        return [line for line in self.lines if line.kind in kinds]

    @property
    def seated(self):
        return self.of("seats")[-1].seated

    def total(self, name):
        return sum(line.points.get(name, 0) for line in self.of("round", "adjust"))


class Table:
    def __init__(self, client, random, after):
        self.game, self.rules, self.seats = random.choice(KINDS)
        names = random.sample(NAMES, random.choice(self.seats))
        stake, dealer = random.choice(STAKES), random.randrange(len(names))
        self.paid_for = self.game == "fourcolour" or "zero_sum" in self.rules
        self.paired = "in_pairs" in self.rules or (self.game == "scopa" and len(names) == 4)
        self.open_seats = self.game != "scopa" and not self.paired
        self.target = random.choice([None, 30])
        terms = {"target": self.target} if self.target else {"endless": True}
        terms |= {"stake": stake, "dealer": dealer, "rules": self.rules, "after": after}
        self.match = Match(client, self.game, names, **terms)
        self.sheet = Sheet(names, exact(stake), [Line("seats", 0, [*names], dealer=names[dealer])])
        self.before, self.undone, self.version, self.deleted = [], [], 0, False

    def write(self, type, **fields):
        """Sends an entry, and gives the sheet on which to pencil it."""
        self.send(type, **fields)
        self.before.append(deepcopy(self.sheet))
        self.undone.clear()
        return self.sheet

    def send(self, type, **fields):
        self.match.add(type, **fields)
        self.version += 1

    @property
    def sides(self):
        people = self.sheet.people
        return [people[0::2], people[1::2]] if self.paired else [[name] for name in people]

    def columns(self, points):
        return [points.get(side[0], 0) for side in self.sides]

    @property
    def totals(self):
        return [self.sheet.total(side[0]) for side in self.sides]

    @property
    def winners(self):
        sheet, lowest = self.sheet, "lowest_wins" in self.rules
        if not (sheet.ended or (self.target and max(self.totals) >= self.target)):
            return []
        running = [side for side in self.sides if not lowest or side[0] in sheet.seated]
        best = (min if lowest else max)(sheet.total(side[0]) for side in running)
        ahead = [side for side in running if sheet.total(side[0]) == best]
        return [] if ahead[1:] else ahead[0]

    @property
    def winner(self):
        return self.sides.index(self.winners) if self.winners else None

    @property
    def over(self):
        return self.sheet.ended or bool(self.winners)

    @property
    def dealer(self):
        due, order = None, []
        for line in self.sheet.of("seats", "round"):
            if line.kind == "seats":
                onwards = order[order.index(due) :] + order if order else []
                stayed = [name for name in onwards if name in line.seated]
                due, order = line.dealer or (stayed or line.seated)[0], line.seated
            elif self.game == "fourcolour":
                gained = [name for name in order if line.points.get(name, 0) > 0]
                due = gained[0] if gained else due
            else:
                due = order[(order.index(due) + 1) % len(order)]
        return due

    def check(self):
        state, sheet = self.match.state, self.sheet
        people = state["players"]
        assert (people, state["totals"]) == (sheet.people, self.totals)
        assert [people[at] for at in state["seated"]] == sheet.seated
        assert (people[state["dealer"]], state["winner"]) == (self.dealer, self.winner)
        assert exact(state["stake"]) == sheet.stake
        assert [
            (each["id"], each["points"], [people[at] for at in each["seated"]])
            for each in state["rounds"]
        ] == [(line.id, self.columns(line.points), line.seated) for line in sheet.of("round")]


class Evening:
    """Each step returns False if it cannot be taken just now."""

    def __init__(self, seed, folder):
        self.random, self.folder, self.tables = Random(seed), folder, []
        self.client = create_app(folder / "first").test_client()
        self.next_match(None)

    @property
    def live(self):
        return [table for table in self.tables if not table.deleted]

    def post(self, path, **form):
        token = csrf_token(self.client, "/import")
        assert self.client.post(path, data={"csrf_token": token, **form}).status_code == 303

    def points(self, table, names):
        """Where points are paid, one person gains: that is who deals next."""
        if not table.paid_for:
            least = 0 if table.game == "scopa" else -4
            return {name: self.random.randint(least, 11) for name in names}
        gains, *others = self.random.sample(names, len(names))
        points = {name: -self.random.randint(1, 4) for name in others}
        return points | {gains: -sum(points.values())}

    def hand(self, table, seated):
        if table.game != "fourcolour" or self.random.random() < 0.5:
            points = self.points(table, seated)
            return points, {"type": "points", "points": table.columns(points)}
        closer, melds = self.random.choice(seated), {"meld_points": self.random.randint(10, 14)}
        each = self.client.get("/api/v1/fourcolour/score", query_string=melds).json["each_pays"]
        points = dict.fromkeys(seated, -each) | {closer: each * (len(seated) - 1)}
        return points, {"type": "score", "closer": table.sheet.people.index(closer), **melds}

    def next_match(self, _table):
        after = self.live[-1].match.key if self.tables else None
        self.tables.append(Table(self.client, self.random, after))
        assert self.client.get(self.tables[-1].match.page).status_code == 200

    def play(self, table):
        if table.over:
            return False
        points, entry = self.hand(table, seated := table.sheet.seated)
        return table.write(**entry).lines.append(Line("round", table.version, seated, points))

    def correct(self, table):
        if not (rounds := table.sheet.of("round")):
            return False
        line = self.random.choice(rounds)
        points, entry = self.hand(table, line.seated)
        table.write("amend", round=line.id, **{"with": entry})
        line.points = points
        return None

    def remove(self, table):
        if not (lines := table.sheet.of("round", "adjust")):
            return False
        line = self.random.choice(lines)
        return table.write("remove", round=line.id).lines.remove(line)

    def adjust(self, table):
        points = self.points(table, table.sheet.people)
        if not any(table.columns(points)):
            return False
        sheet = table.write("adjust", points=table.columns(points))
        return sheet.lines.append(Line("adjust", table.version, points=points))

    def reseat(self, table):
        random, old = self.random, table.sheet.seated
        others = random.sample([name for name in NAMES if name not in old], len(NAMES) - len(old))
        joined, left = [*old], [*old]
        joined[(at := random.randint(0, len(old))) : at] = others[:1]
        left.remove(random.choice(old))
        names = random.choice([joined, left, random.sample(old, len(old)), others[:2]])
        if table.over or not table.open_seats or len(names) not in table.seats or names == old:
            return False
        dealer = random.choice([None, None, random.choice(names)])
        typed = [name.upper() if name in table.sheet.people else name for name in names]
        sheet = table.write("seats", players=typed, dealer=dealer)
        sheet.people += [name for name in names if name not in sheet.people]
        return sheet.lines.append(Line("seats", table.version, names, dealer=dealer))

    def undo(self, table):
        if not table.before:
            return False
        table.send("undo")
        table.undone.append(table.sheet)
        table.sheet = table.before.pop()
        return None

    def redo(self, _table):
        if not (table := next((each for each in self.live if each.undone), None)):
            return False
        table.send("redo")
        table.before.append(table.sheet)
        table.sheet = table.undone.pop()
        return table.check()

    def stake(self, table):
        stake = self.random.choice(STAKES)
        table.write("settings", stake=stake).stake = exact(stake)

    def end(self, table):
        if table.over:
            return False
        table.write("end").ended = True
        return None

    def pay(self, table):
        present = sorted({name for each in self.live for name in each.sheet.people})
        due = self.client.get(f"{table.match.api}/evening").json["payments"]
        payer, payee = self.random.sample(present, 2)
        payment = self.random.choice([*due, {"payer": payer, "payee": payee, "amount": 1.25}])
        if not {payment["payer"], payment["payee"]} <= {*present}:
            return False
        amount = exact(payment["amount"])
        moved = {payment["payer"]: amount, payment["payee"]: -amount}
        return table.write("paid", **payment).lines.append(Line("paid", points=moved))

    def delete(self, table):
        if not self.live[1:]:
            return False
        table.deleted = True
        return self.post(f"{table.match.page}/delete")

    def restore(self, _table):
        if not (binned := [table for table in self.tables if table.deleted]):
            return False
        table = self.random.choice(binned)
        table.deleted = False
        return self.post(f"{table.match.page}/restore")

    def move_to_a_new_phone(self, _table):
        def identity(key):
            return self.client.get(f"/api/v1/matches/{key}/export").json["match"]["id"]

        self.tables = self.live
        tables = {identity(table.match.key): table for table in self.tables}
        file = self.client.get("/history/export").data
        self.client = create_app(self.folder / str(self.random.random())).test_client()
        self.post("/import", file=(BytesIO(file), "everything.json"))
        for key in re.findall(r'href="/m/(\w+)"', self.client.get("/history").text):
            table = tables.pop(identity(key))
            vars(table.match).update(
                client=self.client, key=key, api=f"/api/v1/matches/{key}", page=f"/m/{key}"
            )
            table.check()
        assert not tables

    def look(self, table):
        for page in ("", "/tonight", "/settings"):
            assert self.client.get(table.match.page + page).status_code == 200

    def check(self):
        answer = self.client.get(f"{self.random.choice(self.live).match.api}/evening").json
        assert [
            (each["game"], each["players"], each["totals"], each["winner"])
            for each in answer["matches"]
        ] == [(each.game, each.sheet.people, each.totals, each.winner) for each in self.live]

        played, won, owed = Counter(), Counter(), Counter()
        for table in self.live:
            sheet = table.sheet
            played.update(dict.fromkeys(sheet.people, int(table.over)))
            won.update(table.winners)
            if table.paid_for:
                owed.update({name: sheet.total(name) * sheet.stake for name in sheet.people})
            for line in sheet.of("paid"):
                owed.update(line.points)
        people = {each["name"]: (each["played"], each["won"]) for each in answer["people"]}
        assert people == {name: (played[name], won[name]) for name in played}
        wins = [each["won"] for each in answer["people"]]
        assert wins == sorted(wins, reverse=True)

        assert len(answer["payments"]) == fewest([each for each in owed.values() if each])
        for payment in answer["payments"]:
            amount = exact(payment["amount"])
            assert amount > 0
            owed.update({payment["payer"]: amount, payment["payee"]: -amount})
        assert not any(owed.values())


STEPS = {
    Evening.play: 10,
    Evening.reseat: 8,
    Evening.correct: 4,
    Evening.undo: 4,
    Evening.redo: 3,
    Evening.pay: 3,
    Evening.remove: 2,
    Evening.adjust: 2,
    Evening.look: 2,
    Evening.next_match: 1.5,
    Evening.restore: 1.5,
    Evening.delete: 1,
    Evening.stake: 1,
    Evening.end: 1,
    Evening.move_to_a_new_phone: 0.4,
}


@pytest.mark.parametrize("seed", range(6))
def test_an_evening_agrees_with_a_ledger_kept_by_name(seed, tmp_path):
    evening = Evening(seed, tmp_path)
    random, untried, taken = evening.random, set(STEPS), 0
    while untried or taken < 100:
        (step,) = random.choices(list(STEPS), list(STEPS.values()))
        table = random.choice([evening.live[-1], random.choice(evening.live)])
        if step(evening, table) is not False:
            untried.discard(step)
            taken += 1
            if not table.deleted:
                table.check()
            evening.check()
