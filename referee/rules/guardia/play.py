"""Judging one play."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from operator import add

from referee.rules.cards import DECK, Card, Cards, require_distinct, require_on_table
from referee.rules.guardia import Rules
from referee.rules.house import depends_on

RANKS_UPWARDS = "234567FCRA"
LOWEST_GUARD, HIGHEST_GUARD = 4, 22
VALUE = {card: RANKS_UPWARDS.index(card.rank) + 2 for card in DECK}


@dataclass(frozen=True)
class Play:
    guard: int
    table: Cards
    card: Card
    take: Cards = ()
    briscola: str | None = None

    @property
    def matches_lone_card(self) -> bool:
        return len(self.table) == 1 and self.table[0].rank == self.card.rank


@dataclass(frozen=True)
class Verdict:
    kind: str | None
    faults: dict[str, Cards]  # each refusal code, with the table cards it is about
    can_take: Cards
    ways: int
    depends_on: tuple[str, ...]

    @property
    def legal(self) -> bool:
        return not self.faults


def total(cards: Iterable[Card]) -> int:
    return sum(map(VALUE.__getitem__, cards))


def judge(play: Play, rules: Rules) -> Verdict:
    require_distinct(table=play.table, play=[play.card])
    require_on_table(play.take, play.table)
    broken = faults(play, rules)
    can_take = largest_capture(play, rules)
    kind = _capture_kind(play) if play.take else "discard"
    return Verdict(
        kind=None if broken else kind,
        faults=broken,
        can_take=can_take,
        ways=_subsets_reaching(_shortfall(play), can_take),
        depends_on=depends_on(rules, lambda switched: not faults(play, switched)),
    )


def faults(play: Play, rules: Rules) -> dict[str, Cards]:
    if not play.take:
        missed = largest_capture(play, rules) if rules.must_capture else ()
        return {"must_capture": missed} if missed else {}
    found = _out_of_reach(play, play.take, rules)
    if total(play.take) < _shortfall(play):
        found["below_guard"] = play.take
    return found


def out_of_reach(play: Play, rules: Rules) -> dict[str, Cards]:
    """The table cards that this card cannot take, by the reason."""
    return _out_of_reach(play, play.table, rules)


def largest_capture(play: Play, rules: Rules) -> Cards:
    """Every card within reach, provided that together they meet the guard."""
    barred = {card for cards in out_of_reach(play, rules).values() for card in cards}
    within_reach = tuple(card for card in play.table if card not in barred)
    return within_reach if total(within_reach) >= _shortfall(play) else ()


def ranks_that_would_take(play: Play, wanted: Cards, rules: Rules, gone: Cards = ()) -> list[str]:
    """The ranks of the cards still about that would take `wanted` without being a briscola."""
    placed = {*play.table, *gone}
    spare = {card.rank: card for card in DECK if card.suit != play.briscola and card not in placed}
    ranks = [rank for rank in RANKS_UPWARDS if rank in spare]

    def takes(rank: str) -> bool:
        return not faults(Play(play.guard, play.table, spare[rank], wanted, play.briscola), rules)

    if len(play.table) == 1:
        return list(filter(takes, ranks))
    return ranks[bisect_left(ranks, True, key=takes) :]  # but for a scopa, higher is never worse


def _capture_kind(play: Play) -> str:
    if play.matches_lone_card:
        return "scopa"
    return "briscola" if play.card.suit == play.briscola else "capture"


def _shortfall(play: Play) -> int:
    """What the taken cards must add up to. A scopa and a briscola ignore the guard."""
    return play.guard - VALUE[play.card] if _capture_kind(play) == "capture" else 0


def _out_of_reach(play: Play, cards: Cards, rules: Rules) -> dict[str, Cards]:
    briscole = [card for card in cards if card.suit == play.briscola] if play.briscola else []
    played = VALUE[play.card]
    match _capture_kind(play):
        case "scopa":
            found = {"scopa_immune": briscole}
        case "briscola":
            found = {"briscola_higher": [card for card in briscole if VALUE[card] > played]}
        case _:
            found = {
                "not_higher": [card for card in cards if VALUE[card] >= played],
                "briscola_protected": [] if rules.plain_takes_briscola else briscole,
            }
    return {code: tuple(barred) for code, barred in found.items() if barred}


def _subsets_reaching(needed: int, cards: Cards) -> int:
    """Count the few subsets that fall short: a big table has billions that do not."""
    adding_to = [1] + [0] * (needed - 1)
    for value in map(VALUE.__getitem__, cards):
        if value < needed:
            adding_to[value:] = map(add, adding_to[value:], adding_to)
    return (1 << len(cards)) - sum(adding_to)
