"""Classic Scopa and Scopone."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product, takewhile
from operator import add

from referee.rules import primiera
from referee.rules.cards import (
    DECK,
    RANKS,
    SETTEBELLO,
    Card,
    Cards,
    require_distinct,
    require_on_table,
)
from referee.rules.game import BySide, Game, Score, award, leader
from referee.rules.house import HouseRules, local
from referee.rules.piles import (
    MOST_SCOPE,
    require_cards_for_scope,
    require_possible_scope,
    require_room_for_scope,
)
from referee.rules.primiera import Primiera, possible_holders, remaining, require_sizes, sums
from referee.rules.problems import Impossible

SHORTEST_NAPOLA = 3


@dataclass(frozen=True)
class Rules(HouseRules):
    napola: bool = False
    re_bello: bool = False
    ace_takes_all: bool = False
    fifteen: bool = False
    last_play_scopa: bool = False
    primiera_needs_all_suits: bool = True
    ace_sweep_is_scopa: bool = local(False)


GAME = Game("scopa", Rules(), seats=(2, 3, 4), target=11)


@dataclass(frozen=True)
class Play:
    table: Cards
    card: Card
    take: Cards = ()
    last: bool = False

    @property
    def equals(self) -> Cards:
        return tuple(card for card in self.table if card.rank == self.card.rank)

    def sweeps(self, rules: Rules) -> bool:
        return rules.ace_takes_all and self.card.rank == "A" and not self.equals


@dataclass(frozen=True)
class Categories:
    """The side that won each, or None."""

    cards: int | None
    denari: int | None
    settebello: int | None
    primiera: int | None
    re_bello: int | None = None
    napola: int | None = None
    napola_length: int = SHORTEST_NAPOLA


def value(card: Card) -> int:
    return RANKS.index(card.rank) + 1


def total(cards: Iterable[Card]) -> int:
    return sum(map(value, cards))


def captures(play: Play, rules: Rules) -> Iterator[Cards]:
    if play.sweeps(rules):
        return iter([play.table] if play.table else [])
    if play.equals and not rules.fifteen:
        return ((card,) for card in play.equals)
    return _adding_to(_needed(play, rules), tuple(sorted(play.table, key=value)))


def faults(play: Play, rules: Rules) -> list[str]:
    require_distinct(table=play.table, play=[play.card])
    require_on_table(play.take, play.table)
    if not play.take:
        return ["must_capture"] if any(captures(play, rules)) else []
    if play.sweeps(rules):
        return [] if len(play.take) == len(play.table) else ["wrong_sum"]
    found = [] if total(play.take) == _needed(play, rules) else ["wrong_sum"]
    if play.equals and not rules.fifteen and play.take not in captures(play, rules):
        found.append("single_first")
    return found


def kind(play: Play, rules: Rules) -> str:
    """Of a legal play."""
    if not play.take:
        return "discard"
    cleared = len(play.take) == len(play.table) and (
        rules.ace_sweep_is_scopa or not play.sweeps(rules)
    )
    return "scopa" if cleared and (rules.last_play_scopa or not play.last) else "capture"


def categories(piles: Sequence[Cards], rules: Rules) -> Categories:
    runs = [len(list(takewhile(pile.__contains__, (r + "d" for r in RANKS)))) for pile in piles]
    return Categories(
        cards=leader([len(pile) for pile in piles]),
        denari=leader([sum(card.suit == "d" for card in pile) for pile in piles]),
        settebello=leader([SETTEBELLO in pile for pile in piles]),
        primiera=primiera.compare(piles, rules.primiera_needs_all_suits).winner,
        re_bello=leader(["Rd" in pile for pile in piles]),
        napola=leader(runs) if max(runs) >= SHORTEST_NAPOLA else None,
        napola_length=max(runs),
    )


def score(won: Categories, scope: BySide, rules: Rules) -> Score:
    require_possible_scope(scope)
    lines = ["cards", "denari", "settebello", "primiera", *["re_bello"] * rules.re_bello]
    items = {"scope": scope} | {line: award(1, getattr(won, line), len(scope)) for line in lines}
    if rules.napola:
        items["napola"] = award(won.napola_length, won.napola, len(scope))
    return Score.adding_up(items)


def require_consistent(
    won: Categories,
    rules: Rules,
    scope: BySide = (0, 0, 0),
    piles: Sequence[Cards] = (),
    best: Primiera | None = None,
) -> None:
    """Refuse a deal that no piles give, or whose scope do not fit the piles where known."""
    if piles:
        require_cards_for_scope(piles, scope)
    run = won.napola_length if rules.napola and won.napola is not None else 0
    owners = {"7": won.settebello} | ({"R": won.re_bello} if rules.re_bello else {})
    napola = dict.fromkeys(RANKS[:run], won.napola)
    given_away = any(owners[rank] != won.napola for rank in owners.keys() & napola)
    if given_away or (2 * run > len(RANKS) and won.denari != won.napola):
        raise Impossible("napola_holds_it", "napola_length", given=run)
    require_possible_scope(scope)
    if 0 < run < len(RANKS) and owners.get(RANKS[run]) == won.napola:
        raise Impossible("napola_is_longer", "napola_length", given=run)

    shares = _shares_of_denari(list((owners | napola).values()), won.denari, len(scope))
    if not shares:
        raise Impossible("denari_do_not_fit", "denari")
    if won.primiera is not None and rules.primiera_needs_all_suits:
        other_suits = award(3, won.primiera, len(scope))
        shares = [tuple(map(add, share, other_suits)) for share in shares if share[won.primiera]]
        if not shares:
            raise Impossible("needs_denari", "primiera")
    require_room_for_scope(shares, won.cards, scope)
    if best:
        _require_piles_with(best, won, rules, scope)


def can_be_dealt(points: BySide, rules: Rules) -> bool:
    """From the settebello alone to every point at once."""
    return 1 <= sum(points) <= 4 + MOST_SCOPE + rules.re_bello + len(RANKS) * rules.napola


def _require_piles_with(best: Primiera, won: Categories, rules: Rules, scope: BySide) -> None:
    """Try every way to share out the denari. Of the other suits only the number matters."""
    holders, sides = possible_holders(best), range(len(best.best))

    def share(owners: tuple[int, ...]) -> BySide:
        return tuple(map(owners.count, sides))

    def napola(owners: tuple[int, ...]) -> tuple[int, int] | None:
        run = len(list(takewhile(owners[0].__eq__, owners)))
        return (owners[0], run) if run >= SHORTEST_NAPOLA else None

    ways = list(product(*(holders[card] for card in DECK if card.suit == "d")))
    seven = RANKS.index("7")
    ways = remaining("settebello", (way for way in ways if way[seven] == won.settebello))
    if rules.re_bello:
        ways = remaining("re_bello_to", (way for way in ways if way[-1] == won.re_bello))
    if rules.napola:
        said = None if won.napola is None else (won.napola, won.napola_length)
        ways = remaining("napola_to", (way for way in ways if napola(way) == said))
    shares = set(map(share, ways))
    denari = remaining("denari", (each for each in shares if leader(each) == won.denari))
    others = ([share((side,)) for side in holders[card]] for card in DECK if card.suit != "d")
    require_sizes(sums([*others, denari]), won.cards, scope)


def _shares_of_denari(owners: list[int | None], most: int | None, sides: int) -> list[BySide]:
    """Every way to share out the ten, given the owners of some and the side with most."""
    counts = (range(owners.count(side), len(RANKS) + 1) for side in range(sides))
    return [each for each in product(*counts) if sum(each) == len(RANKS) and leader(each) == most]


def _needed(play: Play, rules: Rules) -> int:
    return 15 - value(play.card) if rules.fifteen else value(play.card)


def _adding_to(needed: int, rising: Cards) -> Iterator[Cards]:
    for place, card in enumerate(rising):
        if value(card) > needed:
            return
        if value(card) == needed:
            yield (card,)
        for rest in _adding_to(needed - value(card), rising[place + 1 :]):
            yield (card, *rest)
