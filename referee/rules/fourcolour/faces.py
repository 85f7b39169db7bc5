"""The 28 faces, of which the deck has four copies each, and how they are typed."""

from collections.abc import Iterable
from itertools import product

from referee.rules.problems import Ambiguous, Impossible, Unreadable
from referee.rules.words import CONJUNCTIONS, Word, openings, read, refusal, vocabulary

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
        "r": "red rosso rossa đỏ 紅 红",
        "y": "yellow giallo gialla vàng 黃 黄",
        "g": "green verde xanh xanh-lá xanh-lá-cây xanh-lục 綠 绿 青",
        "w": "white bianco bianca trắng 白",
    }
)
# Either set's character goes with any colour: they sound alike, so dictation picks at will.
_PIECE_WORDS = vocabulary(
    {
        "K": "general generale king marshal re tướng 帥 帅 將 将",
        "A": "advisor adviser guard consigliere guardia sĩ sỹ 仕 士",
        "E": "elephant minister elefante tượng 相 象",
        "R": "chariot tower rook castle torre carro xe 俥 伡 車 车",
        "H": "horse horseman knight cavallo cavaliere mã ngựa 傌 㐷 馬 马",
        "C": "cannon canon cannone pháo 炮 砲 包",
        "S": "soldier pawn soldato pedone tốt chốt 兵 卒",
    }
) | {"tuong": "KE"}  # either, without its accents
_SHAPES = (
    *("{colour} {piece}", "{colour} 色 {piece}", "{colour} 的 {piece}", "{colour} 色 的 {piece}"),
    *("{piece} {colour}", "{piece} mau {colour}"),
)
_CODES = {face.lower(): face for face in FACES}
_NAMES = _CODES | {
    shape.format(colour=colour, piece=piece): _COLOUR_WORDS[colour] + _PIECE_WORDS[piece]
    for shape, colour, piece in product(_SHAPES, _COLOUR_WORDS, _PIECE_WORDS)
    # Before any other word, "re" is the red Elephant.
    if (shape, piece) != ("{piece} {colour}", "re")
    or colour in ("rosso", "giallo", "verde", "bianco")
}


def read_faces(text: str) -> Faces:
    return read(text, _first_face, _refuse)


def _first_face(words: list[Word]) -> tuple[Face, int] | None:
    for name, length in openings(words[:1] if words[0] == "rE" else words):
        if name in _NAMES:
            if _NAMES[name] not in PLACE:
                raise refusal(words[:length], Ambiguous)
            return Face(_NAMES[name]), length
    return None


def _refuse(words: list[Word]) -> Unreadable:
    first, second = words[0].key, words[1].key if words[1:] else ""
    alone = not second or second in _CODES
    is_piece = first in _PIECE_WORDS and first.upper() not in PIECES
    if is_piece and (alone or second in _PIECE_WORDS or second in CONJUNCTIONS):
        return refusal(words[:1], Ambiguous)
    return refusal(words[: 1 if alone else 2])


def in_order(faces: Iterable[Face]) -> Faces:
    return tuple(sorted(faces, key=PLACE.__getitem__))


def require_in_the_deck(**fields: Iterable[Face]) -> None:
    seen = dict.fromkeys(FACES, 0)
    for field, faces in fields.items():
        for face in faces:
            seen[face] += 1
            if seen[face] > COPIES:
                raise Impossible("fifth_copy", field, card=face)
