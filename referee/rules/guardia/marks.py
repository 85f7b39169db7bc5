"""The marks of a Guardia deal, whether they were noted or come from following it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import lt

from referee.rules.cards import Cards, read_cards, read_suit, require_distinct
from referee.rules.game import BySide
from referee.rules.guardia import Rules, accuso, deal
from referee.rules.guardia.deal import Move
from referee.rules.guardia.play import HIGHEST_GUARD, LOWEST_GUARD, total
from referee.rules.guardia.score import MOST_ACCUSI
from referee.rules.marking import NONE, counted, number
from referee.rules.problems import Impossible, require_count


@dataclass(frozen=True)
class Marks:
    scope: BySide
    accusi: BySide
    guard: int | Cards | None = None
    briscola: str | None = None
    shown: Cards = ()  # the cards of the accusi, where they were given


def apply_mark(marks: Marks, mark: Mapping[str, object]) -> Marks:
    """Applies a mark as a log keeps it, without judging."""
    text = {name: str(value) for name, value in mark.items()}
    scope = counted(marks.scope, text.get("scope"), text.get("scopa"))
    accusi = counted(marks.accusi, text.get("accusi"), text.get("accuso"))
    taken_back = any(map(lt, accusi, marks.accusi))  # and nothing says which cards it showed
    shown = (() if taken_back else marks.shown) + read_cards(text.get("cards", ""))
    marks = replace(marks, scope=scope, accusi=accusi, shown=shown)
    if guard := text.get("guard"):
        cards = () if guard == NONE or guard.isdigit() else read_cards(guard)
        marks = replace(marks, guard=number(guard) if guard.isdigit() else cards or None)
    if suit := text.get("briscola"):
        marks = replace(marks, briscola=None if suit == NONE else read_suit(suit))
    return marks


def of_followed(moves: Sequence[Move], rules: Rules, players: int) -> Marks:
    """The last deal among these moves, since earlier ones were given up."""
    opening = max(at for at, move in enumerate(moves) if deal.type_of(move) == "deal")
    now = deal.steps(moves[opening:], rules, players)[-1].after
    return Marks(now.scope, now.accusi, now.guard, now.briscola, tuple(dict(now.shown)))


def last_briscola(newest_first: Iterable[Move]) -> str | None:
    for move in newest_first:
        if (suit := move.get("suit", move.get("briscola"))) is not None:
            return None if suit in ("", NONE) else read_suit(str(suit))
    return None


def most_accusi(guard: int | Cards | None) -> int:
    """A guard of one rank leaves only one pair like it."""
    if isinstance(guard, tuple):
        return 1 if len({card.rank for card in guard}) == 1 else MOST_ACCUSI
    return 1 if guard in (LOWEST_GUARD, HIGHEST_GUARD) else MOST_ACCUSI


def require_possible(marks: Marks, field: str = "accuso") -> None:
    if isinstance(marks.guard, tuple):
        require_count("guard", marks.guard, 2)
        require_distinct(guard=marks.guard, cards=marks.shown)
    if sum(marks.accusi) > (most := most_accusi(marks.guard)):
        raise Impossible("too_many_accusi", field, given=sum(marks.accusi), most=most)


def accuso_faults(marks: Marks, cards: Cards, suit: str | None, rules: Rules) -> dict[str, Cards]:
    """As far as the guard is known: by its cards, by an earlier accuso, or only by its sum."""
    require_count("cards", cards, 2)
    require_distinct(cards=cards)
    model = marks.guard if isinstance(marks.guard, tuple) else marks.shown[:2] or cards
    found = accuso.faults_of_the_cards(accuso.Accuso(model, cards, marks.shown, suit), rules)
    wrong_sum = isinstance(marks.guard, int) and total(cards) != marks.guard
    return {"wrong_ranks": cards} | found if wrong_sum else found
