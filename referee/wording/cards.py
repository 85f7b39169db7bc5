"""The names of cards."""

from collections.abc import Iterable, Sequence
from contextvars import ContextVar

from referee.rules.fourcolour.faces import FACES, Face
from referee.wording.language import N_, _

RANK_NAMES = {"A": N_("Asso"), "F": N_("Fante"), "C": N_("Cavallo"), "R": N_("Re")}
SUIT_NAMES = {"d": N_("denari"), "c": N_("coppe"), "s": N_("spade"), "b": N_("bastoni")}
FRENCH_RANKS = {"A": N_("Ace"), "F": N_("Jack"), "C": N_("Queen"), "R": N_("King")}
FRENCH_SUITS = {"d": N_("diamonds"), "c": N_("hearts"), "s": N_("spades"), "b": N_("clubs")}
FRENCH_LETTERS = {"F": "J", "C": "Q", "R": "K"}
# In Italian these ranks take another article: alone to begin a sentence, and with a suit.
ARTICLES = {
    "Asso": (N_("The Asso"), N_("the Asso of %(suit)s")),
    "Ace": (N_("The Ace"), N_("the Ace of %(suit)s")),
    "Queen": (N_("The Queen"), N_("the Queen of %(suit)s")),
}
USUAL_ARTICLES = (N_("The %(rank)s"), N_("the %(rank)s of %(suit)s"))
FACE: dict[str, Face] = {face: face for face in FACES}  # from its code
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

french = ContextVar("french", default=False)  # the table plays with a poker deck


def letter(rank: str) -> str:
    return FRENCH_LETTERS.get(rank, rank) if french.get() else rank


def rank_name(rank: str) -> str:
    names = FRENCH_RANKS if french.get() else RANK_NAMES
    return _(names[rank]) if rank in names else rank


def suit_names() -> dict[str, str]:
    return {suit: _(name) for suit, name in (FRENCH_SUITS if french.get() else SUIT_NAMES).items()}


def name(card: str) -> str:
    """Either deck's: no colour's letter is also a rank's."""
    if card in FACE:
        if card in CHARIOT_NAMES:
            return _(CHARIOT_NAMES[card])
        piece = _(PIECE_NAMES[card[1]])
        # Where a piece's name is its character, red and yellow have characters of their own.
        printed = piece == FACE[f"g{card[1]}"].character
        return _(COLOUR_NAMES[card[0]], piece=FACE[card].character if printed else piece)
    return _("%(rank)s of %(suit)s", rank=rank_name(card[0]), suit=suit_names()[card[1]])


def names(cards: Iterable[str]) -> str:
    return listed(map(name, cards))


def _articles(rank: str) -> tuple[str, str]:
    names = FRENCH_RANKS if french.get() else RANK_NAMES
    return ARTICLES.get(names.get(rank, rank), USUAL_ARTICLES)


def the(card: str) -> str:
    return _(_articles(card[0])[1], rank=rank_name(card[0]), suit=suit_names()[card[1]])


def subject(card: str) -> str:
    """Its rank, to begin a sentence."""
    return _(_articles(card[0])[0], rank=rank_name(card[0]))


def the_cards(cards: Iterable[str]) -> str:
    return listed(map(the, cards))


def listed(words: Iterable[str], last: str = N_("%(some)s and %(last)s")) -> str:
    *some, final = list(words) or [""]
    return _(last, some=_(", ").join(some), last=final) if some else final


def either(words: Iterable[str]) -> str:
    return listed(words, N_("%(some)s or %(last)s"))


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def by_name(names: Sequence[str], points: Sequence[object]) -> str:
    return _(", ").join(f"{name} {number}" for name, number in zip(names, points, strict=True))
