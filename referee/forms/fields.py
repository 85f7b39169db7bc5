"""Fields that turn typed text into cards, numbers and choices."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import wtforms
from werkzeug.datastructures import MultiDict

from referee.match import limits
from referee.rules.house import HouseRules
from referee.rules.marking import NONE
from referee.rules.problems import Problem, Unreadable, require_between, require_count, require_text
from referee.wording.reading import read_cards

FormData = MultiDict[str, str]
AnyCard = TypeVar("AnyCard", bound=str)

_NUMBER = re.compile(r"[-+]?[0-9]{1,9}")
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | {ord("−"): ord("-")}


class Parsed(wtforms.Field):
    """`read` turns text into data. A repeated parameter is read as one text, unless `each`.

    `way` names the one way of scoring that the field belongs to. A refusal calls it by its
    `description`, the name of another field, where its own name also means something else.
    """

    def __init__(
        self,
        read: Callable[[str], Any],
        blank: Any = None,
        each: bool = False,
        way: str | None = None,
        **binding: Any,
    ) -> None:
        super().__init__(default=blank, **binding)
        self.read, self.each, self.way = read, each, way
        self.typed: list[str] = []
        self.problem: Problem | None = None

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.typed = valuelist
        if not self.typed:
            return
        try:
            text = require_text(", ".join(self.typed), self.name, limits.TEXT_LENGTH)
            if self.each:
                self.data = tuple(map(self.read, self.typed))
            elif any(part.strip() for part in self.typed):
                self.data = self.read(text)
        except Problem as problem:
            problem.field = self.name
            if self.description:
                problem.facts["label"] = self.description
            self.problem = problem

    @property
    def needed(self) -> Any:
        if self.data is None:
            raise Unreadable("missing", self.name)
        return self.data

    @property
    def text(self) -> str:
        """What to show in the field: the usual spelling if it was read, else what was typed."""
        return ", ".join(self.typed) if self.problem else as_text(self.data)

    @property
    def kept(self) -> str | list[str]:
        return [as_text(part) for part in self.data] if self.each else as_text(self.data)

    def part(self, index: int) -> str:
        """The text of one of several inputs that share this field's name."""
        parts = self.typed if len(self.typed) > 1 or self.problem else self.data or ()
        return as_text(parts[index]) if index < len(parts) else ""


class Form(wtforms.Form):
    @property
    def fields(self) -> dict[str, Parsed]:
        return {field.name: field for field in self if isinstance(field, Parsed)}

    @property
    def in_use(self) -> list[Parsed]:
        return list(self.fields.values())

    @property
    def problem(self) -> Problem | None:
        return next((field.problem for field in self.in_use if field.problem), None)

    def require_readable(self) -> None:
        if problem := self.problem:
            raise problem


def as_text(data: object) -> str:
    if isinstance(data, tuple):
        nested = any(isinstance(part, tuple) for part in data)
        return (" / " if nested else " ").join(map(as_text, data))
    return "" if data is None else json.dumps(data) if isinstance(data, bool) else str(data)


def narrow(text: str) -> str:
    """Full-width digits, letters and marks as ASCII. NFKC would also make 12 of "1²"."""
    return text.translate(_NARROW)


def number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (found := _NUMBER.fullmatch(narrow(text).strip())):
            raise Unreadable("not_a_number", text=text)
        return require_between(int(found[0]), None, least, most)

    return read


def numbers(least: int, most: int) -> Callable[[str], tuple[int, ...]]:
    read = number(least, most)
    return lambda text: tuple(map(read, re.findall(r"[^\s,;，；、､]+", text)))


def choice(options: Mapping[str, object]) -> Callable[[str], Any]:
    def read(text: str) -> object:
        word = narrow(text).strip().lower()
        if word not in options:
            raise Unreadable("not_a_choice", text=text, allowed=tuple(options))
        return options[word]

    return read


def word(*options: str) -> Callable[[str], str]:
    return choice({option: option for option in options})


switch: Callable[[str], bool] = choice({"true": True, "false": False})


def one(read_many: Callable[[str], tuple[AnyCard, ...]]) -> Callable[[str], AnyCard]:
    def read(text: str) -> AnyCard:
        cards = read_many(text)
        require_count("", cards, 1)
        return cards[0]

    return read


one_card = one(read_cards)


def or_none(read: Callable[[str], Any]) -> Callable[[str], Any]:
    return lambda text: NONE if narrow(text).strip().lower() == NONE else read(text)


def read_rules(values: FormData, house: HouseRules) -> dict[str, int]:
    """The house rules that `values` names. A number left blank is not named."""
    numbers = {name: number(span[0], span[-1]) for name, span in house.ranges().items()}
    rules = {}
    for name in values.keys() & house.settings().keys():
        text = ", ".join(values.getlist(name))
        try:
            if text.strip() or name not in numbers:
                rules[name] = numbers.get(name, switch)(text)
        except Problem as problem:
            problem.field = name
            raise
    return rules


def from_json(document: Mapping[str, Any]) -> FormData:
    """A JSON object as form values. A list repeats its parameter; an inner list is one value."""
    values: FormData = MultiDict()
    for name, value in document.items():
        if value is not None:
            parts = value if isinstance(value, list) else [value]
            values.setlist(name, [_text(name, part) for part in parts] or [""])
    return values


def _text(name: str, value: object, nested: bool = False) -> str:
    if isinstance(value, list) and not nested:
        return ", ".join(_text(name, part, nested=True) for part in value)
    if isinstance(value, str):
        return value
    if isinstance(value, int | float):
        return json.dumps(value)
    raise Unreadable("wrong_type", name, text=json.dumps(value))
