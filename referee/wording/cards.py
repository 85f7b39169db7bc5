"""The names of cards."""

from collections.abc import Iterable, Sequence

from referee.rules.fourcolour.faces import FACES
from referee.wording.language import N_, _

RANK_NAMES = {"A": "Asso", "F": "Fante", "C": "Cavallo", "R": "Re"}
SUIT_NAMES = {"d": "denari", "c": "coppe", "s": "spade", "b": "bastoni"}
FACE = {face: face for face in FACES}  # from its code
PIECE_NAMES = {
    "K": N_("General"),
    "A": N_("Advisor"),
    "E": N_("Elephant"),
    "R": N_("Chariot"),
    "H": N_("Horse"),
    "C": N_("Cannon"),
    "S": N_("Soldier"),
}
COLOUR_NAMES = {
    "r": N_("red %(piece)s"),
    "y": N_("yellow %(piece)s"),
    "g": N_("green %(piece)s"),
    "w": N_("white %(piece)s"),
}
# The Torre is the one feminine piece, and these colours agree with it.
CHARIOT_NAMES = {"rR": N_("red Chariot"), "yR": N_("yellow Chariot"), "wR": N_("white Chariot")}


def rank_name(rank: str) -> str:
    return RANK_NAMES.get(rank, rank)


def name(card: str) -> str:
    """Either deck's: no colour's letter is also a rank's."""
    if card in FACE:
        if card in CHARIOT_NAMES:
            return _(CHARIOT_NAMES[card])
        return _(COLOUR_NAMES[card[0]], piece=_(PIECE_NAMES[card[1]]))
    return _("%(rank)s of %(suit)s", rank=rank_name(card[0]), suit=SUIT_NAMES[card[1]])


def names(cards: Iterable[str]) -> str:
    return listed(map(name, cards))


def the(card: str) -> str:
    """With its article, which in Italian is another one before Asso."""
    if card[0] == "A":
        return _("the Asso of %(suit)s", suit=SUIT_NAMES[card[1]])
    return _("the %(rank)s of %(suit)s", rank=rank_name(card[0]), suit=SUIT_NAMES[card[1]])


def subject(card: str) -> str:
    """Its rank, to begin a sentence."""
    return _("The Asso") if card[0] == "A" else _("The %(rank)s", rank=rank_name(card[0]))


def the_cards(cards: Iterable[str]) -> str:
    return listed(map(the, cards))


def listed(words: Iterable[str], last: str = N_("%(some)s and %(last)s")) -> str:
    *some, final = list(words) or [""]
    return _(last, some=", ".join(some), last=final) if some else final


def either(words: Iterable[str]) -> str:
    return listed(words, N_("%(some)s or %(last)s"))


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def by_name(names: Sequence[str], points: Sequence[object]) -> str:
    return ", ".join(f"{name} {number}" for name, number in zip(names, points, strict=True))


def brief(name: str, room: int = 18) -> str:
    """Cut in the middle, since names that begin alike often differ only at the end."""
    if " & " in name and len(name) > room:  # partners
        return " & ".join(brief(partner, max(room // 2, 8)) for partner in name.split(" & "))
    return name if len(name) <= room else f"{name[: room // 2]}…{name[1 - room // 2 :]}"
