"""Reading a JSON body or file that anyone may have written."""

import json
from collections.abc import Iterable
from typing import Any

from flask import abort

from referee.rules.problems import Unreadable

DEEPEST = 8
MOST_VALUES = 1_200_000  # small values take far more memory than their bytes
LONGEST_NUMBER = 30


def read_object(raw: bytes) -> dict[str, Any]:
    if sum(map(raw.count, (b",", b"[", b"{"))) > MOST_VALUES:
        abort(413)
    try:
        document = json.loads(
            _decoded(raw), object_pairs_hook=_without_repeats, parse_int=_whole_number
        )
    except RecursionError:
        raise Unreadable("too_deep") from None
    except ValueError as error:
        raise Unreadable("not_json", cause=str(error)) from None
    if not isinstance(document, dict):
        raise Unreadable("not_an_object")
    _require_shallow(document)
    return document


def _decoded(raw: bytes) -> str:
    """UTF-8, 16 or 32, with or without a mark; or what a Windows editor calls ANSI."""
    encoding = json.detect_encoding(raw)
    try:
        return raw.decode(encoding)
    except UnicodeDecodeError:
        # Bytes that are partly good UTF-8 are a damaged file, not another encoding.
        if encoding != "utf-8" or not raw.decode(errors="ignore").isascii():
            raise
        return raw.decode("cp1252")


def _whole_number(digits: str) -> int:
    if len(digits) > LONGEST_NUMBER:
        raise Unreadable("not_a_number", "JSON", text=digits)
    return int(digits)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    document: dict[str, Any] = {}
    for name, value in pairs:
        if name in document:
            raise Unreadable("repeated_field", name)
        document[name] = value
    return document


def _require_shallow(document: object) -> None:
    level = [document]
    for _ in range(DEEPEST):
        level = [inner for outer in level for inner in _inside(outer)]
    if level:
        raise Unreadable("too_deep")


def _inside(value: object) -> Iterable[object]:
    return value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
