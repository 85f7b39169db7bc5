"""What could take? Asked before a card is played, and of nobody's hand."""

from referee.forms.fields import Parsed
from referee.forms.question import Answer
from referee.games.guardia.guard import Guarded
from referee.rules.cards import DECK, Card, Cards, require_distinct
from referee.rules.guardia import Rules
from referee.rules.guardia.play import VALUE, Play, largest_capture
from referee.rules.problems import Unreadable
from referee.wording.cards import FRENCH_RANKS, RANK_NAMES, french, rank_name
from referee.wording.language import N_, _, ngettext
from referee.wording.reading import read_cards, read_suit

Takes = dict[Card, Cards]

WHOLE_TABLE = {1: N_("the card"), 2: N_("both"), 3: N_("all three"), 4: N_("all four")}
# English and Italian each have ranks that take another article.
ONE_OF = {"Asso": N_("An Asso"), "Ace": N_("An Ace"), "Queen": N_("A Queen")}


class OptionsQuestion(Guarded):
    table = Parsed(read_cards, blank=())
    briscola = Parsed(read_suit)

    def answer(self) -> Answer:
        return self.options()

    def options(self, gone: Cards = ()) -> Answer:
        """`gone` are cards known to be in no hand."""
        table, suit = self.table.data, self.briscola.data
        placed = {*table, *gone, *(() if isinstance(self.guard.data, int) else self.guard_cards())}
        require_distinct(table=table)
        if not (table and self.guard_value):
            raise Unreadable("missing", "table")
        takes = could_take(self.guard_value, table, suit, placed, self.rules)
        lines = _ordinary({c: t for c, t in takes.items() if c.suit != suit}, table, suit)
        briscole = sorted((card for card in takes if card.suit == suit), key=VALUE.__getitem__)
        if briscole:
            lines.append(_briscole(briscole, takes, table))
        data = {"takes": {card: taken for card, taken in takes.items() if taken}}
        return Answer(data, _("What can take"), lines, rule="capture")


def could_take(
    guard: int, table: Cards, briscola: str | None, placed: set[Card], rules: Rules
) -> Takes:
    """The largest capture of every card still about, lowest first."""
    about = sorted((card for card in DECK if card not in placed), key=VALUE.__getitem__)
    return {card: largest_capture(Play(guard, table, card, (), briscola), rules) for card in about}


def _ordinary(takes: Takes, table: Cards, briscola: str | None) -> list[str]:
    """But for a scopa, higher is never worse: so the lowest that takes, and that takes most."""
    taking = [card for card in takes if takes[card]]
    scope = [card for card in taking if len(table) == 1 and card.rank == table[0].rank]
    lines = [_("%(card)s makes a scopa.", card=_one_of(scope[0]))] if scope else []
    if rest := [card for card in taking if card not in scope]:
        most = max(rest, key=lambda card: len(takes[card]))
        for card in dict.fromkeys((rest[0], most)):
            facts = {"card": _one_of(card), "what": _what(takes[card], table)}
            top = card.rank == rest[-1].rank
            lines.append(
                _("%(card)s takes %(what)s.", **facts)
                if top
                else _("%(card)s or higher takes %(what)s.", **facts)
            )
    nothing = _("No ordinary card can take.") if briscola else _("No card can take.")
    return lines or [nothing]


def _briscole(cards: list[Card], takes: Takes, table: Cards) -> str:
    taken = [takes[card] for card in cards]
    least, most = taken[0], taken[-1]
    if not most:
        return _("No briscola can take.")
    if least == most:
        ordinary = [each for card, each in takes.items() if card not in cards]
        if ordinary[-1:] == [most]:
            return _("So does any briscola.")
        return _("Any briscola takes %(what)s.", what=_what(most, table))
    facts = {"rank": rank_name(cards[taken.index(most)].rank), "what": _what(most, table)}
    if least:
        less = _what(least, table)
        return _("Any briscola takes %(less)s; from %(rank)s up, %(what)s.", less=less, **facts)
    return _("A briscola from %(rank)s up takes %(what)s.", **facts)


def _one_of(card: Card) -> str:
    """To begin a sentence."""
    name = (FRENCH_RANKS if french.get() else RANK_NAMES).get(card.rank, "")
    return _(ONE_OF[name]) if name in ONE_OF else _("A %(rank)s", rank=rank_name(card.rank))


def _what(taken: Cards, table: Cards) -> str:
    if len(taken) < len(table):
        return ngettext("%(num)s card", "%(num)s cards", len(taken))
    return _(WHOLE_TABLE[len(table)]) if len(table) in WHOLE_TABLE else _("the whole table")
