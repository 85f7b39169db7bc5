"""The names of cards."""

from collections.abc import Iterable

from referee.rules.cards import Card
from referee.web.language import N_, _

RANK_NAMES = {"A": "Asso", "F": "Fante", "C": "Cavallo", "R": "Re"}
SUIT_NAMES = {"d": "denari", "c": "coppe", "s": "spade", "b": "bastoni"}


def rank_name(rank: str) -> str:
    return RANK_NAMES.get(rank, rank)


def name(card: Card) -> str:
    return _("%(rank)s of %(suit)s", rank=rank_name(card.rank), suit=SUIT_NAMES[card.suit])


def names(cards: Iterable[Card]) -> str:
    return listed(map(name, cards))


def listed(words: Iterable[str], last: str = N_("%(some)s and %(last)s")) -> str:
    *some, final = list(words) or [""]
    return _(last, some=", ".join(some), last=final) if some else final


def either(words: Iterable[str]) -> str:
    return listed(words, N_("%(some)s or %(last)s"))


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"
