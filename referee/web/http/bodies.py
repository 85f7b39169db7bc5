"""Reading a JSON body or file that anyone may have written."""

import json
from collections.abc import Iterable
from typing import Any

from flask import abort

from referee.rules.problems import Unreadable

DEEPEST = 8
MOST_VALUES = 1_200_000  # small values take far more memory than their bytes
LONGEST_NUMBER = 30
BEFORE_JSON = b" \t\r\n\0\xef\xbb\xbf\xfe\xff"  # white space and byte order marks
COLONS = {"in any body": 40_000, "for each entry or match": 300}  # far more than an export has


def read_object(raw: bytes) -> dict[str, Any]:
    return _parsed(_text(raw))


def read_export(raw: bytes) -> dict[str, Any]:
    if raw.startswith(b"SQLite format 3"):  # what the pocket edition saves when it cannot start
        raise Unreadable("a_database", "format")
    if not raw.lstrip(BEFORE_JSON).startswith((b"{", b"[")):  # such as the CSV, or a photo
        raise Unreadable("not_an_export", "format")
    return read_object(raw)


def _text(raw: bytes) -> str:
    """As `json.loads` would decode it, but first, so that the text can be measured."""
    try:
        return raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError:
        raise Unreadable("not_utf_8") from None


def _parsed(text: str) -> dict[str, Any]:
    parts = sum(map(text.count, ('"number"', '"totals"', '"payer"')))
    most_colons = COLONS["in any body"] + COLONS["for each entry or match"] * parts
    if sum(map(text.count, ",[{")) > MOST_VALUES or text.count(":") > most_colons:
        abort(413)
    try:
        document = json.loads(text, object_pairs_hook=_without_repeats, parse_int=_whole_number)
    except RecursionError:
        raise Unreadable("too_deep") from None
    except json.JSONDecodeError as error:
        raise Unreadable("not_json", line=error.lineno) from None
    if not isinstance(document, dict):
        raise Unreadable("not_an_object")
    _require_shallow(document)
    return document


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
