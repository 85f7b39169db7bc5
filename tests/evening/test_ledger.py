"""Random evenings on three phones, which must agree at every step with a ledger kept by id.

LEDGER_SEEDS=100:400 plays those seeds instead of the usual few.
"""

import os
import re
from collections import Counter
from copy import deepcopy
from decimal import Decimal
from io import BytesIO
from random import Random

import pytest

from referee.web.app import create_app
from tests.evening.ledger import Entry, Ledger, Version, tick
from tests.support import csrf_token
from tests.web.forms import posted_forms

SEEDS = range(*map(int, os.environ.get("LEDGER_SEEDS", "0:4").split(":")))
STEPS = 100
NAMES = ["Ann", "Bob", "Chi", "Dan", "Eva", "Fay", "Gus", "Hoa", "Ivo", "Jan"]
STAKES = [Decimal(text) for text in ("0.05", "0.5", "2", "1000")]


def exact(number):
    return Decimal(str(number))


class Phone:
    """Does each thing twice: over HTTP, and in its ledger."""

    def __init__(self, folder, random):
        self.client, self.random = create_app(folder).test_client(), random
        self.token = csrf_token(self.client, "/import")
        self.ledger = Ledger()
        self.home = None  # the key of the first match, which is left alone so that it always opens
        self.keys = []  # of the live matches, as far as they have been followed in this step
        self.shown = {}  # each person's name on this phone's screens

    # Talking to the phone

    def get(self, key, path=""):
        response = self.client.get(f"/api/v1/matches/{key}{path}")
        assert response.status_code == 200, response.json
        return response

    def post(self, key, path, expected=201, **body):
        response = self.client.post(f"/api/v1/matches/{key}/{path}", json=body)
        assert response.status_code == expected, (body, response.json)

    def press(self, action, **fields):
        data = {"csrf_token": self.token, **fields}
        response = self.client.post(action, data=data)
        assert response.status_code in (200, 303), response.status
        return response.location

    def keys_on(self, page, button):
        actions = [action for action, _fields in posted_forms(self.client.get(page).text)]
        return [action.split("/")[2] for action in actions if action.endswith(button)]

    def key(self, version):
        while len(self.keys) <= (place := self.ledger.live().index(version)):
            self.keys.append(self.get(self.keys[-1]).json["rematch"])
        return self.keys[place]

    def version(self, key):
        file, title = self.get(key, "/export").json, self.get(key).json["title"]
        ids = [entry["id"] for entry in file["entries"]]
        (found,) = (
            each
            for each in self.ledger.versions
            if str(each.match) == title and ids == [str(entry.id) for entry in each.log[1:]]
        )
        return found

    def write(self, version, entry, **fields):
        self.post(self.key(version), "entries", id=str(entry.id), type=entry.kind, **fields)
        version.log.append(entry)
        self.ledger.change(entry.facts)

    # Picking things

    def any_match(self):
        return self.random.choice(self.ledger.live()[1:])

    def free_name(self):
        """Often one that somebody had before, or that another phone is giving to somebody else."""
        held = {self.ledger.get("name", person) for person in self.ledger.who().values()}
        free = [name for name in NAMES if name not in held]
        return self.random.choice(free[:3] or [f"Guest {tick()}"])

    def line_up(self):
        people = self.random.sample(sorted(self.shown), min(len(self.shown), 4))
        people = people[: self.random.randint(2, 4)]
        while len(people) < 2 or (len(people) < 4 and self.random.random() < 0.4):
            people.append(person := tick())
            self.shown[person] = self.free_name()
            self.ledger.change({("name", person): (None, self.shown[person])})
        return people, [self.shown[person] for person in people]

    def players(self, version):
        """The ids in its log, in the order in which the API wants them."""
        who = self.ledger.who()
        ids = {self.shown[who[id]]: id for id in version.sheet()[0]}
        return {ids[name]: name for name in self.get(self.key(version)).json["players"]}

    # What players do

    def start(self):
        live, match, (people, names) = self.ledger.live(), tick(), self.line_up()
        body = {"game": "other", "players": names, "zero_sum": True, "title": str(match)}
        body |= {"after": self.key(live[-1])} if live else {}
        made = self.client.post("/api/v1/matches", json=body)
        assert made.status_code == 201, made.json
        self.home = self.home or made.json["key"]
        self.client.get(f"/m/{self.home}")
        self.ledger.versions.append(Version(match, [Entry("start", tuple(people))]))

    def score(self):
        _totals, seated, _rounds = (version := self.any_match()).sheet()
        gains = [self.random.randint(-9, 9) for _person in seated[1:]]
        points = dict(zip(seated, [-sum(gains), *gains], strict=True))
        typed = [points.get(id, 0) for id in self.players(version)]
        self.write(version, Entry("points", points=points), points=typed)

    def change_seats(self):
        version, (people, names), who = self.any_match(), self.line_up(), self.ledger.who()
        known = {who[id]: id for id in version.sheet()[0]}
        seated = tuple(known.get(person, person) for person in people)
        self.write(version, Entry("seats", seated), players=names)

    def rename(self):
        players = self.players(version := self.any_match())
        id, name = self.random.choice(list(players)), self.free_name()
        fact = ("name", self.ledger.who()[id])
        entry = Entry("settings", facts={fact: (self.ledger.get(*fact), name)})
        self.write(version, entry, players=list((players | {id: name}).values()))

    def give_a_seat_away(self):
        players, who = self.players(version := self.any_match()), self.ledger.who()
        id = self.random.choice(list(players))
        other = self.random.choice(sorted(self.shown.keys() - {who[id]}))
        typed = list((players | {id: self.shown[other]}).values())
        into = next((each for each in players if who[each] == other), other)
        _totals, seated, rounds = version.sheet()
        if any({id, into} <= each for each in rounds) or {id, into} == set(seated):
            self.post(self.key(version), "entries", 422, id="0", type="settings", players=typed)
            return
        entry = Entry("settings", moves={id: into})
        elsewhere = (each for each in self.ledger.versions if each.match != version.match)
        if not any(who[id] in map(who.get, each.sheet()[0]) for each in elsewhere):
            entry.facts["merged", who[id]] = (None, other)
        self.write(version, entry, players=typed)

    def answer_who_is_meant(self):
        """On the page: one person all evening, or somebody else in this match alone."""
        players, who = self.players(version := self.any_match()), self.ledger.who()
        id, same = self.random.choice(list(players)), self.random.random() < 0.6
        tables = [set(map(who.get, each.sheet()[0])) for each in self.ledger.live()]
        met = {person for table in tables if who[id] in table for person in table}
        if not (strangers := sorted(self.shown.keys() - met)):
            return
        other = self.random.choice(strangers)
        merged = {("merged", who[id]): (None, other)} if same else {}
        entry = Entry("settings", moves={id: other}, facts=merged)
        self.press(
            f"/m/{self.key(version)}/settings",
            id=entry.id,
            seen=len(version.log) - 1,
            players=list((players | {id: self.shown[other]}).values()),
            **{f"same:{players[id]}:{self.shown[other]}": "same" if same else "other"},
        )
        version.log.append(entry)
        self.ledger.change(merged)

    def swap(self):
        players = self.players(version := self.any_match())
        one, other = self.random.sample(list(players), 2)
        typed = players | {one: players[other], other: players[one]}
        entry = Entry("settings", moves={one: other, other: one})
        self.write(version, entry, players=list(typed.values()))

    def staked(self, versions):
        stake = self.random.choice(STAKES)
        before = {("stake", each.match): self.ledger.get("stake", each.match) for each in versions}
        return stake, {fact: (old, stake) for fact, old in before.items() if old != stake}

    def set_a_stake(self):
        stake, facts = self.staked([version := self.any_match()])
        self.write(version, Entry("settings", facts=facts), stake=float(stake))

    def set_every_stake(self):
        stake, facts = self.staked(live := self.ledger.live())
        self.press(f"/m/{self.home}/settle", stake=stake, anyway=stake)
        if facts:  # the page makes up the entry's id
            id = self.get(self.key(live[-1]), "/export").json["entries"][-1]["id"]
            live[-1].log.append(Entry("settings", facts=facts, id=id))
        self.ledger.change(facts)

    def undo(self):
        if done := (version := self.any_match()).steps()[0][1:]:
            self.write(version, Entry("undo"))
            self.ledger.take_back(done[-1].facts)

    def redo(self):
        for version in self.ledger.live():
            if undone := version.steps()[1]:
                self.write(version, Entry("redo"))
                self.ledger.change(undone[-1].facts)
                return

    def pay(self, payer=None, payee=None, amount=None):
        if not amount:
            payer, payee = self.random.sample(sorted(self.shown), 2)
            amount = Decimal(self.random.randint(1, 2000)) / 100
        id, key = tick(), self.key(self.random.choice(self.ledger.live()))
        names = {"payer": self.shown[payer], "payee": self.shown[payee]}
        self.post(key, "entries", id=str(id), type="paid", amount=float(amount), **names)
        self.ledger.payments[id] = (payer, payee, amount)

    def pay_as_listed(self):
        if listed := self.evening()["payments"]:
            line = listed.pop(self.random.randrange(len(listed)))
            people = {name: person for person, name in self.shown.items()}
            self.pay(people[line["payer"]], people[line["payee"]], exact(line["amount"]))
            assert self.evening()["payments"] == listed

    def take_a_payment_back(self):
        if paid := [id for id, (payer, payee, _) in self.ledger.paid().items() if payer != payee]:
            id = self.random.choice(paid)
            self.post(self.home, "entries", id=str(tick()), type="unpaid", payment=str(id))
            self.ledger.unpaid.add(id)

    def delete(self):
        self.post(self.key(version := self.any_match()), "delete", 200)
        for each in self.ledger.kept(version.match):
            each.mark(deleted=True)

    def restore(self):
        if keys := self.keys_on("/history/deleted", "/restore"):
            self.post(key := self.random.choice(keys), "restore", 200)
            version = self.version(key)
            live = next(iter(self.ledger.kept(version.match)), version)
            version.mark(deleted=False)
            self.ledger.lead_with(live)

    def choose_a_version(self):
        keys = self.keys_on(f"/m/{self.home}/versions", "/versions")
        assert bool(keys) == any(self.ledger.kept(v.match)[1:] for v in self.ledger.live())
        if keys:
            assert self.version(keys[0]) in self.ledger.live()
            chosen = self.version(key := self.random.choice(keys))
            self.press(f"/m/{key}/versions")
            for each in self.ledger.kept(chosen.match):
                each.mark(deleted=each is not chosen)
        return bool(keys)

    def file(self):
        return self.get(self.home, "/evening/export").data, deepcopy(self.ledger)

    def take_in(self, file):
        shown = self.press("/import", file=(BytesIO(file[0]), "evening.json"))
        self.home = self.home or shown.split("/")[2]
        self.ledger.take_in(file[1])

    # The comparison

    def evening(self):
        return self.get(self.home, "/evening").json

    def check(self):
        evening, ledger, who = self.evening(), self.ledger, self.ledger.who()
        self.shown, self.keys = {}, [self.home]
        for match, version in zip(evening["matches"], ledger.live(), strict=True):
            totals = version.sheet()[0]
            assert match["totals"] == list(totals.values())
            self.learn(map(who.get, totals), match["players"])
        paid = ledger.paid()
        assert [int(each["id"]) for each in evening["paid"]] == list(paid)
        for each, (payer, payee, amount) in zip(evening["paid"], paid.values(), strict=True):
            assert exact(each["amount"]) == amount
            self.learn((payer, payee), (each["payer"], each["payee"]))
        assert len(set(self.shown.values())) == len(self.shown)

        balances = {each["name"]: exact(each["balance"]) for each in evening["people"]}
        assert Counter(balances) == self.by_name(ledger.balances())
        told = Counter()
        for line in evening["payments"]:
            assert line["amount"] > 0
            told[line["payer"]] -= exact(line["amount"])
            told[line["payee"]] += exact(line["amount"])
        assert told == self.by_name(ledger.owed())

    def learn(self, people, names):
        """A name is the ledger's, with a number after it only if it has a namesake."""
        held = [self.ledger.get("name", person) for person in set(self.ledger.who().values())]
        for person, shown in zip(people, names, strict=True):
            name = self.ledger.get("name", person)
            assert (re.sub(r" \(\d+\)$", "", shown) if held.count(name) > 1 else shown) == name
            assert self.shown.setdefault(person, shown) == shown

    def by_name(self, amounts):
        return Counter({self.shown[person]: amount for person, amount in amounts.items()})


ALWAYS = {
    Phone.start: 2,
    Phone.pay: 3,
    Phone.pay_as_listed: 3,
    Phone.take_a_payment_back: 1,
    Phone.restore: 2,
    Phone.choose_a_version: 3,
}
IN_A_MATCH = {
    Phone.score: 8,
    Phone.change_seats: 3,
    Phone.rename: 3,
    Phone.give_a_seat_away: 4,
    Phone.answer_who_is_meant: 3,
    Phone.swap: 1,
    Phone.set_a_stake: 1,
    Phone.set_every_stake: 1,
    Phone.undo: 5,
    Phone.redo: 3,
    Phone.delete: 2,
}


def pass_round(phones):
    for giver, taker in zip(phones * 2, (phones * 3)[1:], strict=False):
        taker.take_in(giver.file())
        taker.check()


@pytest.mark.parametrize("seed", SEEDS)
def test_three_phones_agree_with_the_ledger_and_in_the_end_with_each_other(tmp_path, seed):
    random = Random(seed)
    phones = [Phone(tmp_path / name, random) for name in "abc"]
    phones[0].start()
    phones[0].check()
    files = [phones[0].file()]
    pass_round(phones)

    for _step in range(STEPS):
        phone = random.choice(phones)
        if random.random() < 0.25:
            files.append(random.choice(phones).file())
            print(phones.index(phone), "takes in a file")
            phone.take_in(files[-1] if random.random() < 0.7 else random.choice(files))
        else:
            weights = ALWAYS | (IN_A_MATCH if phone.ledger.live()[1:] else {Phone.start: 20})
            (action,) = random.choices(list(weights), list(weights.values()))
            print(phones.index(phone), action.__name__)
            action(phone)
        phone.check()

    pass_round(phones)
    while phones[0].choose_a_version():
        phones[0].check()
    pass_round(phones)
    assert phones[0].evening() == phones[1].evening() == phones[2].evening()
