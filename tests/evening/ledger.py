"""What one phone should know of an evening, kept by id and written from the API's description.

It shares no code with the product. People, matches and entries are numbers from one counter,
which is also the clock: of two changes to one thing, the later stands.
"""

from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count

tick = count(1).__next__


@dataclass
class Entry:
    kind: str
    seated: tuple = ()
    points: dict = field(default_factory=dict)
    moves: dict = field(default_factory=dict)  # whose seat it was: the person it is given to
    facts: dict = field(default_factory=dict)  # of the evening: (before, after)
    id: int | str = field(default_factory=tick)


@dataclass(eq=False)
class Version:
    """One phone's log of a match."""

    match: int
    log: list
    deleted: bool = False
    changed: int = 0

    def steps(self):
        """Those that stand, and those that Redo would bring back."""
        done, undone = [], []
        for entry in self.log:
            if entry.kind == "undo":
                undone.append(done.pop())
            elif entry.kind == "redo":
                done.append(undone.pop())
            else:
                done, undone = [*done, entry], []
        return done, undone

    def sheet(self):
        """Everybody's total, who is seated, and who sat at each round."""
        totals, seated, rounds = Counter(), (), []
        for entry in self.steps()[0]:
            seated = entry.seated or seated
            totals.update(dict.fromkeys(seated, 0) | entry.points)
            rounds += [set(entry.points)] if entry.points else []
            before, totals = totals, Counter()
            for person, total in before.items():
                totals[entry.moves.get(person, person)] += total
            seated = tuple(dict.fromkeys(entry.moves.get(person, person) for person in seated))
            rounds = [{entry.moves.get(person, person) for person in each} for each in rounds]
        return totals, seated, rounds

    def continues(self, other):
        return self.match == other.match and self.log[: len(other.log)] == other.log

    def mark(self, deleted):
        self.deleted, self.changed = deleted, tick()


class Ledger:
    def __init__(self):
        self.facts = {}  # ("name" or "merged", person) or ("stake", match): (when, value)
        self.versions = []  # of a match's versions that are not deleted, the first is live
        self.payments = {}  # id: (payer, payee, amount). Nothing is ever taken out
        self.unpaid = set()

    def get(self, *fact):
        return self.facts.get(fact, (0, None))[1]

    def change(self, facts):
        self.facts |= {fact: (tick(), after) for fact, (_before, after) in facts.items()}

    def take_back(self, facts):
        """What has been changed again since is left alone."""
        for fact, (before, after) in facts.items():
            if self.get(*fact) == after:
                self.facts[fact] = (tick(), before)

    def kept(self, match):
        return [each for each in self.versions if each.match == match and not each.deleted]

    def live(self):
        matches = sorted({each.match for each in self.versions})
        return [kept[0] for kept in map(self.kept, matches) if kept]

    def lead_with(self, version):
        self.versions.remove(version)
        self.versions.insert(0, version)

    def who(self):
        """Each id's person. A merge is void while the two share a live match."""
        who = {id: id for kind, id in self.facts if kind == "name"}
        tables = [each.sheet()[0] for each in self.live()]
        merged = (id for id in who if self.get("merged", id))
        for id in sorted(merged, key=lambda id: self.when("merged", id)):
            one, other = who[id], who[self.get("merged", id)]
            if not any({one, other} <= {who[each] for each in table} for table in tables):
                who = {each: other if now == one else now for each, now in who.items()}
        return who

    def paid(self):
        who = self.who()
        return {
            id: (who[payer], who[payee], amount)
            for id, (payer, payee, amount) in sorted(self.payments.items())
            if id not in self.unpaid
        }

    def balances(self):
        who, balances = self.who(), Counter()
        for version in self.live():
            for id, total in version.sheet()[0].items():
                balances[who[id]] += total * (self.get("stake", version.match) or 1)
        return balances

    def owed(self):
        owed = self.balances()
        for payer, payee, amount in self.paid().values():
            owed[payer] += amount
            owed[payee] -= amount
        return owed

    def when(self, *fact):
        return self.facts.get(fact, (-1, None))[0]

    def take_in(self, file):
        self.payments |= file.payments
        self.unpaid |= file.unpaid
        self.facts |= {
            fact: said for fact, said in file.facts.items() if said[0] > self.when(*fact)
        }
        live = self.live()
        for theirs in sorted(deepcopy(file.versions), key=lambda each: each.deleted):
            if ours := next((each for each in self.versions if theirs.continues(each)), None):
                if theirs.log != ours.log or theirs.changed > ours.changed:
                    ours.log, ours.deleted, ours.changed = (
                        theirs.log,
                        theirs.deleted,
                        theirs.changed,
                    )
            elif not any(each.continues(theirs) for each in self.versions):
                self.versions.append(theirs)
        for version in live:  # ours stays live
            self.lead_with(version)
