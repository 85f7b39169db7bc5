"""The 28 faces, of which the deck has four copies each, and how they are typed."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import permutations

from referee.rules.problems import Ambiguous, Impossible, Unreadable
from referee.rules.words import (
    CONJUNCTIONS,
    Word,
    key,
    one_reading,
    phrases,
    read,
    refusal,
    two_parts,
    vocabulary,
)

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
        "r": "red rosso rossa đỏ cam 紅 红",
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
        "S": "soldier pawn soldato pedone tốt chốt chuột 兵 卒",
    }
) | {"tuong": "KE"}  # either, without its accents
_COLOURS_BEFORE = {
    key(f"{word} {link}"): colour
    for word, colour in _COLOUR_WORDS.items()
    for link in ("", "色", "的", "色的")
}
_COLOURS_AFTER = _COLOUR_WORDS | {f"mau {word}": colour for word, colour in _COLOUR_WORDS.items()}
_CODES = {face.lower(): face for face in FACES}
_AFTER_A_KING = ("rosso", "giallo", "verde", "bianco")  # else "re" is the red Elephant
# The melds of one colour, as their pieces may be listed.
_MELDS = {"".join(order) for run in ("KAE", "RHC") for order in permutations(run)} | {
    piece * count for piece in PIECES for count in range(2, COPIES + 1)
}


def read_faces(text: str) -> Faces:
    with suppress(Unreadable):
        return read(text, _first_face, _refuse)
    return tuple(face for words in phrases(text) if words for face in _read_phrase(words))


def _read_phrase(words: list[Word]) -> Faces:
    """A colour is shared only where the pieces cannot each have their own."""
    with suppress(Unreadable):
        first, last = words[0].found, words[-1].found
        return read(first.string[first.start() : last.end()], _first_face, _refuse)
    return one_reading(words, _first_faces, _refuse)


def _first_faces(words: list[Word]) -> Iterator[tuple[Faces, int]]:
    """The face or the melds that these words could begin with, and how many words each uses."""
    if found := _first_face(words):
        yield (found[0],), found[1]
    keys = [word.key for word in words]
    for end in range(3, len(keys) + 1):
        for size in range(2, min(end, COPIES + 1)):
            before = _COLOURS_BEFORE.get(" ".join(keys[: end - size])), keys[end - size : end]
            after = _COLOURS_AFTER.get(" ".join(keys[size:end])), keys[:size]
            for colour, names in (before, after):
                if colour and (pieces := "".join(map(_named_piece, names))) in _MELDS:
                    yield tuple(Face(colour + piece) for piece in pieces), end


def _named_piece(word: str) -> str:
    """Not by its letter, since "a" and "e" are also words."""
    piece = _PIECE_WORDS.get(word, "")
    return piece if len(piece) == 1 and piece != word.upper() else "?"


def _first_face(words: list[Word]) -> tuple[Face, int] | None:
    king = words[0] != "rE" and words[0].key == "re" and words[1:] and words[1].key in _AFTER_A_KING
    if words[0].key in _CODES and not king:
        return _CODES[words[0].key], 1
    if found := two_parts(words, _PIECE_WORDS, _COLOURS_AFTER):
        code = _COLOURS_AFTER[found[1]] + _PIECE_WORDS[found[0]]
    elif found := two_parts(words, _COLOURS_BEFORE, _PIECE_WORDS):
        code = _COLOURS_BEFORE[found[0]] + _PIECE_WORDS[found[1]]
    else:
        return None
    if code not in PLACE:
        raise refusal(words[: found[2]], Ambiguous)
    return Face(code), found[2]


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
