"""Dataclasses as the JSON objects that are stored and exported, by the types of their fields.

The fields of an inner dataclass stand beside those of the outer one.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields, is_dataclass
from decimal import Decimal
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, TypeVar, Union, get_args, get_origin

from referee.match.entries import KINDS, Entry
from referee.rules.problems import Unreadable

Document = dict[str, Any]
Value = TypeVar("Value")


class _Field(NamedTuple):
    name: str
    hint: Any
    optional: bool
    inner: Any  # the dataclass that it holds, if any
    convert: Callable[[Any], Any] | None


def write(value: Any) -> Document:
    document = {"type": value.type} if isinstance(value, Entry) else {}
    for name, _, optional, *_ in _fields(value.__class__):
        part = getattr(value, name)
        if is_dataclass(part):
            document |= write(part)
        elif part not in (None, {}) or not optional:
            document[name] = _plain(part)
    return document


def _plain(part: Any) -> Any:
    if isinstance(part, dict):
        return {key: _plain(each) for key, each in part.items()}
    return str(part) if isinstance(part, Decimal) else part


def read(kind: Callable[..., Value], document: Document) -> Value:
    """For what has been checked already."""
    parts = {}
    for name, _, optional, inner, convert in _fields(kind):
        if inner and not (optional and _absent(inner, document)):
            parts[name] = read(inner, document)
        elif name in document:
            part = document[name]
            parts[name] = convert(part) if convert and part is not None else part
    return kind(**parts)


def read_entry(document: Document) -> Entry:
    return read(KINDS[document["type"]], document)


def checked(kind: type[Value], document: Document, besides: tuple[str, ...] = ()) -> Value:
    """For what anyone may have written. `besides` are names that the caller reads."""
    for name in document.keys() - _require_fields(kind, document) - set(besides):
        raise Unreadable("unknown_field", name)
    return read(kind, document)


def _require_fields(kind: Any, document: Document) -> set[str]:
    known = set()
    for name, hint, optional, inner, _ in _fields(kind):
        if inner:
            if not (optional and _absent(inner, document)):
                known |= _require_fields(inner, document)
        elif name in document:
            if not _fits(document[name], hint, name):
                text = json.dumps(document[name], ensure_ascii=False)
                raise Unreadable("wrong_type", name, text=text)
            known.add(name)
        elif not optional:
            raise Unreadable("missing_field", name)
    return known


def _fits(value: Any, hint: Any, name: str) -> bool:
    if isinstance(hint, type):
        return type(value) is (str if hint is Decimal else hint)
    origin, (first, *rest) = get_origin(hint), get_args(hint)
    if origin is Annotated:
        if fits := _fits(value, first, name):
            rest[0](value, name)
        return fits
    if origin is dict:  # of anything, for the caller to check
        return type(value) is dict
    if origin is Mapping:
        return type(value) is dict and all(
            _fits(key, first, name) and _fits(part, rest[0], name) for key, part in value.items()
        )
    if origin in (list, tuple):
        return type(value) in (list, tuple) and all(_fits(part, first, name) for part in value)
    return any(_fits(value, each, name) for each in (first, *rest))


def _absent(inner: Any, document: Document) -> bool:
    return _fields(inner)[0].name not in document


@cache
def _fields(kind: Any) -> list[_Field]:
    found = []
    for field in fields(kind):
        optional = (field.default, field.default_factory) != (MISSING, MISSING)
        bare = _bare(field.type)
        inner = bare if is_dataclass(bare) else None
        found.append(_Field(field.name, field.type, optional, inner, _converter(bare)))
    return found


def _bare(hint: Any) -> Any:
    """Without its check, and without None."""
    origin, parts = get_origin(hint), get_args(hint)
    wrapped = origin is Annotated or (origin in (Union, UnionType) and NoneType in parts)
    return _bare(parts[0]) if wrapped else hint


def _converter(hint: Any) -> Callable[[Any], Any] | None:
    """JSON has no tuples and no decimals."""
    if get_origin(hint) is Mapping and (each := _converter(_bare(get_args(hint)[1]))):
        return lambda value: {
            key: part if part is None else each(part) for key, part in value.items()
        }
    return tuple if get_origin(hint) is tuple else Decimal if hint is Decimal else None
