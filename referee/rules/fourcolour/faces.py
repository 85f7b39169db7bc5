"""The 28 faces, of which the deck has four copies each, and how they are typed."""

import re
from collections.abc import Iterable

from referee.rules.problems import Impossible, Unreadable
from referee.rules.words import phrases, vocabulary

COLOURS = "rygw"
PIECES = "KAERHCS"
COPIES = 4
CHARACTERS = dict.fromkeys("ry", "帥仕相俥傌炮兵") | dict.fromkeys("gw", "將士象車馬包卒")


class Face(str):
    """A colour and a piece, such as `rK`."""

    def __init__(self, code: str) -> None:
        self.colour, self.piece = code[0], code[1]
        self.character = CHARACTERS[self.colour][PIECES.index(self.piece)]


Faces = tuple[Face, ...]

FACES: Faces = tuple(Face(colour + piece) for colour in COLOURS for piece in PIECES)
PLACE = {face: place for place, face in enumerate(FACES)}

_COLOUR_WORDS = vocabulary(
    {
        "r": "red rosso rossa",
        "y": "yellow giallo gialla",
        "g": "green verde",
        "w": "white bianco bianca",
    }
)
_PIECE_WORDS = vocabulary(
    {
        "K": "general generale king re",
        "A": "advisor adviser consigliere",
        "E": "elephant elefante",
        "R": "chariot tower rook torre carro",
        "H": "horse cavallo",
        "C": "cannon cannone",
        "S": "soldier soldato",
    }
)
_ONE_WORD = {face.lower(): face for face in FACES}
# On its own, "re" is the red Elephant.
_ITALIAN_KING = re.compile(r"\b(?:[Rr]e|RE)(?= +(?i:rosso|giallo|verde|bianco)\b)")


def read_faces(text: str) -> Faces:
    faces = []
    for phrase in phrases(_ITALIAN_KING.sub("generale", text)):
        words = iter(phrase)
        for word in words:
            faces.append(_ONE_WORD.get(word.lower()) or _named(word, next(words, "")))
    return tuple(faces)


def _named(first: str, second: str) -> Face:
    """English puts the colour first, and Italian the piece."""
    for colour, piece in ((first.lower(), second.lower()), (second.lower(), first.lower())):
        if colour in _COLOUR_WORDS and piece in _PIECE_WORDS:
            return Face(_COLOUR_WORDS[colour] + _PIECE_WORDS[piece])
    text = first if second.lower() in _ONE_WORD else f"{first} {second}".strip()
    raise Unreadable("unknown_card", text=text)


def in_order(faces: Iterable[Face]) -> Faces:
    return tuple(sorted(faces, key=PLACE.__getitem__))


def require_in_the_deck(**fields: Iterable[Face]) -> None:
    seen = dict.fromkeys(FACES, 0)
    for field, faces in fields.items():
        for face in faces:
            seen[face] += 1
            if seen[face] > COPIES:
                raise Impossible("fifth_copy", field, card=face)
