"""A file as the texts of a few QR codes, and back."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Sequence
from hashlib import sha256
from math import ceil
from typing import NamedTuple

from referee.files.export import VERSION
from referee.match import limits
from referee.rules.problems import Impossible, Unreadable

LONGEST_PIECE = 960  # with an address before it, about as much as scans easily from a screen
MOST_CODES = 99
_ENDING = re.compile(r"#referee([0-9]{1,4})\.(.*)")
_PIECE = re.compile(r"([0-9a-f]{12})\.([0-9]{1,2})\.([0-9]{1,2})\.([\w-]+)", re.ASCII)


class Piece(NamedTuple):
    series: str  # a digest of the whole
    number: int
    of: int
    text: str


def write(file: str, address: str) -> list[str]:
    """Each begins with `address`, so that an ordinary camera app leads there."""
    compact = re.sub(r'("(?:[^"\\]|\\.)*")|\s+', r"\1", file)
    packed = urlsafe_b64encode(zlib.compress(compact.encode(), 9)).decode().rstrip("=")
    if (count := ceil(len(packed) / LONGEST_PIECE)) > MOST_CODES:
        raise Impossible("too_many_codes")
    size, head = ceil(len(packed) / count), f"{address}#referee{VERSION}.{_digest(packed)}"
    return [f"{head}.{n + 1}.{count}.{packed[n * size : (n + 1) * size]}" for n in range(count)]


def pieces(codes: Sequence[str]) -> list[Piece]:
    """In their order, each once. They must all be of the first one's series."""
    found: dict[int, Piece] = {}
    for piece in map(_piece, codes):
        first = next(iter(found.values()), piece)
        if (piece.series, piece.of) != (first.series, first.of):
            raise Unreadable("another_series")
        found[piece.number] = piece
    return sorted(found.values())


def read(whole: Sequence[Piece]) -> bytes:
    packed, unpacker = "".join(piece.text for piece in whole), zlib.decompressobj()
    try:
        file = unpacker.decompress(urlsafe_b64decode(packed + "=="), limits.FILE_BYTES + 1)
    except (zlib.error, ValueError):
        raise Unreadable("damaged_code") from None
    if len(file) > limits.FILE_BYTES:
        raise Impossible("too_much_in_codes")
    if _digest(packed) != whole[0].series or not unpacker.eof:
        raise Unreadable("damaged_code")
    return file


def _piece(code: str) -> Piece:
    if not (ending := _ENDING.search(code)):
        raise Unreadable("foreign_code")
    if int(ending[1]) > VERSION:
        raise Unreadable("newer_code")
    if not ((found := _PIECE.fullmatch(ending[2])) and 0 < int(found[2]) <= int(found[3])):
        raise Unreadable("damaged_code")
    return Piece(found[1], int(found[2]), int(found[3]), found[4])


def _digest(packed: str) -> str:
    return sha256(packed.encode()).hexdigest()[:12]
